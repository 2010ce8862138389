"""How much one note may ask of the build. The guide to notes states each of these."""

NOTE_BYTES = 5_000_000
NESTING = 40
"""Lists, quotes, YAML values or brackets in a query, inside one another."""
YAML_VALUES = 20_000
"""In one front matter or fence, counting each use of an alias in full."""
YAML_CHARACTERS = NOTE_BYTES
EMBED_DEPTH = 8
EMBEDS = 2_000
"""On one page, counting those inside other embeds."""
EMBEDDED_CHARACTERS = 20_000_000
MARKS_IN_A_LINE = 2_000
"""Brackets, stars and the like, in one line that is to be formatted."""
QUERY_CHARACTERS = 4_000
