"""Reads an order with no language model: words → tokens → mentions → changes to the cart."""
