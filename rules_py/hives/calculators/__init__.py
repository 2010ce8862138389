"""The calculators of Wretched Hives, one to a module."""
