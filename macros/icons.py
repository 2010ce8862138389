"""Icons and emoji: MkDocs's `:material-sword:` and `:game_die:`, and Iconize's `:FasKey:`."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from macros.slots import Sheet

_SHORTCODE = re.compile(r"(?<![\w/]):([A-Za-z][\w-]{1,60}):(?!\w)(?:\{[ .\w-]{1,60}\})?")
_MATERIAL = re.compile(r"(material|octicons|simple|fontawesome-[a-z]+)-(.+)")
_ICONIZE = re.compile(r"(?:Fa[bsr]|Li|Ra|Ri|Ti|Ib|Si|Bo|Oc)([A-Z0-9]\w*)|(?:fa[bsr]|luc|rpg)_(\w+)")
_SETS = ("fontawesome/solid", "material", "fontawesome/brands")


def with_icons(html: str, sheet: Sheet) -> str:
    """Any other word between colons is left as it is."""

    def icon(shortcode: re.Match[str]) -> str:
        drawn = _icon(shortcode[1])
        if drawn is None:
            return shortcode[0]
        return sheet.put(drawn) if drawn.startswith("<") else drawn

    return _SHORTCODE.sub(icon, html)


@lru_cache(maxsize=1024)
def _icon(name: str) -> str | None:
    if ours := _MATERIAL.fullmatch(name):
        return _drawing(ours[1].replace("-", "/"), ours[2])
    if theirs := _ICONIZE.fullmatch(name):  # the nearest that we have, or nothing: it is ornament
        words = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", "-", theirs[1] or theirs[2]).lower()
        return next(filter(None, (_drawing(folder, words) for folder in _SETS)), "")
    return _emoji().get(f":{name}:")


def _drawing(folder: str, name: str) -> str | None:
    file = files("material") / "templates" / ".icons" / folder / f"{name}.svg"
    if not file.is_file():
        return None
    svg = re.sub(r"(?s)<!--.*?-->", "", file.read_text(encoding="utf-8"))
    return f'<span class="twemoji" aria-hidden="true">{svg}</span>'


@cache
def _emoji() -> dict[str, str]:
    from pymdownx import twemoji_db  # type: ignore[import-untyped]  # large, and seldom needed

    drawn = {
        name: "".join(chr(int(point, 16)) for point in entry["unicode"].split("-"))
        for name, entry in twemoji_db.emoji.items()
        if "unicode" in entry
    }
    return drawn | {
        alias: drawn[name] for alias, name in twemoji_db.aliases.items() if name in drawn
    }
