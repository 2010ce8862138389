"""What suits any game: dice and the party's records."""
