"""Starship combat on a hex grid."""
