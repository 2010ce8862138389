"""Markdown to HTML: the extensions for notes, rule values, dice and calculators."""
