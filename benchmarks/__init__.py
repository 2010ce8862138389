"""Measurements against the alternatives. Run one with `python -m benchmarks.NAME`."""
