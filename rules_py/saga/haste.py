"""Doing a skilled job in less time."""

from rules_py import Rule

HASTE_DC = Rule("saga.haste.dc", 5, "DC for each halving of a check's time", "saga/skills#haste")
