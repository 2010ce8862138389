"""The forum calculators, one to a module."""
