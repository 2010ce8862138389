"""Finding a way between worlds, and drawing it."""
