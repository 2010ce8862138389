"""Skills: which there are, and how a check is made."""
