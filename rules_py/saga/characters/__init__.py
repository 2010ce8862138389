"""Player characters: their choices, the numbers that follow, and the party's saved ones."""
