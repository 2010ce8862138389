"""Calculators for any game, one to a module."""
