"""Communities: a whole settlement from a few rolls, for the earlier d20 game."""
