"""The combat board as the GM sees it. No rule is decided here."""
