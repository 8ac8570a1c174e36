"""Ways in for customers and their programs, besides the chat."""
