"""Turns the bytes of any file that a GM saves into text."""

from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, without any byte order mark. Line ends are kept."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
