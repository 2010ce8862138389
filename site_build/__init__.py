"""The edge: the command line, reading a campaign, and writing and publishing its site."""
