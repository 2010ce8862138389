"""Galactic Strongholds, for SW5e: building a base and running it month by month."""
