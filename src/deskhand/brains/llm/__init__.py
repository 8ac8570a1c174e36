"""The brain that asks a language model, and holds it to the records."""
