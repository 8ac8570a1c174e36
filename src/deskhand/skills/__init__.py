"""A skill is one trade's tools, built on the decorators that users have."""
