"""Brains propose the next step. None of them decides."""
