"""Stronghold calculators, one to a module."""
