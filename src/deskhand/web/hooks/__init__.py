"""Routes that outside services call. Each checks its own signature."""
