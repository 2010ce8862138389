"""Starships: what they are, and what they cost to buy, run and mend."""
