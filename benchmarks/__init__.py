"""Measures the product through its own commands. docs/benchmarks.md gives the method and the figures."""
