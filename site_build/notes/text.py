"""Turns the bytes of any file that a GM saves into text."""

import logging

from bs4.dammit import UnicodeDammit

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty file


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, without any byte order mark. Line ends are kept."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
