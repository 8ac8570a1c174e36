"""Removes conversations and tickets, when they are too old or their customer asks."""
