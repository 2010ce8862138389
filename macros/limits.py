"""How much one note may ask of the build. The guide to notes states each of these."""

NOTE_BYTES = 5_000_000
NOTE_PIECES = 200_000
"""Lines, table cells and HTML tags in one note, or the blocks that they make."""
NESTING = 40
"""Lists, quotes, YAML values or brackets in a query, inside one another."""
OPEN_TAGS = 500
"""HTML elements of one kind inside one another."""
YAML_VALUES = 20_000
"""In one front matter or fence, counting each use of an alias in full."""
YAML_CHARACTERS = NOTE_BYTES
EMBED_DEPTH = 8
EMBEDS = 2_000
"""On one page, counting those inside other embeds."""
EMBEDDED_CHARACTERS = 10_000_000
"""That embeds and queries add to one page."""
MARKS_IN_A_LINE = 2_000
"""Brackets, stars and the like, in one line that is to be formatted."""
QUERY_CHARACTERS = 4_000


class TooLarge(ValueError):
    """A note has more pieces than a page may hold."""

    def __init__(self) -> None:
        super().__init__(f"it has over {NOTE_PIECES:,} lines, table cells and HTML tags")
