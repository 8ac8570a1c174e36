"""The guards that a desk comes with, and the way to write one's own."""
