"""Keeps tickets in step with those of another help desk. Start reading at `mirror.py`."""
