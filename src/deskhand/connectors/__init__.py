"""The ways out of the machine. Each is off until a desk configures it."""
