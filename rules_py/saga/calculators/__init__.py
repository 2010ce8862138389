"""The Saga calculators, one to a module."""
