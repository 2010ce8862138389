"""The calculators of Communities, one to a module."""
