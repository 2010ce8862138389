"""The Saga forum rules: another table's answers on hyperspace, brawling and the dark side."""
