"""A `statblock` fence as a card. It goes by the shape of each value, so it suits any game."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from macros.media import media_kind

_SETTINGS = frozenset({
    "bestiary", "columnheight", "columns", "columnwidth", "dice", "export", "forcecolumns",
    "layout", "levelordinal", "render",
})  # fmt: skip
_NAMES = ("name", "monster", "creature")
_KIND = ("size", "role", "type", "subtype", "alignment")
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_LABELS = {"skillsaves": "Skills"}
# Importers repeat a feature's figures for the plugin's dice, which does not show them.
_FOR_DICE = ("attack_bonus", "damage_dice", "damage_bonus")
_SHORT = 14
_SENTENCE = 40


def statblock_html(values: dict[str, Any], inline: Callable[[str], str]) -> str:
    """`inline` renders a value's Markdown."""
    values = {k: v for k, v in values.items() if k.lower() not in _SETTINGS and _is_filled(v)}
    card = _Card(inline)
    names = [values.pop(key) for key in _NAMES if key in values]
    kind = [card.value(values.pop(key)) for key in _KIND if key in values]
    picture = card.picture(values.pop("image")) if "image" in values else ""
    head = f'<p class="statblock-name">{card.value(names[0])}</p>' if names else ""
    head += f'<p class="statblock-kind">{" · ".join(kind)}</p>' if kind else ""
    abilities, figures, lines, sections = "", [], [], []
    for key, value in values.items():
        if key.lower() == "stats" and isinstance(value, list) and len(value) == len(_ABILITIES):
            abilities = card.figures(list(zip(_ABILITIES, value, strict=True)))
        elif isinstance(value, list) and any(map(_needs_a_line, value)):
            title = f'<p class="statblock-section">{escape(_label(key))}</p>'
            sections.append(title + card.features(value))
        elif not isinstance(value, list | dict) and len(str(value)) <= _SHORT:
            figures.append((_label(key), value))
        else:
            lines.append(f"<p><b>{escape(_label(key))}</b> {card.value(value)}</p>")
    body = card.figures(figures) + abilities + "".join(lines + sections)
    return f'<div class="statblock">{picture}{head}{body}</div>\n'


def _is_filled(value: Any) -> bool:
    return value is not None and value not in ("", [], {})


def _is_feature(value: Any) -> bool:
    return isinstance(value, dict) and bool({"name", "desc"} & value.keys())


def _needs_a_line(item: Any) -> bool:
    return _is_feature(item) or len(str(item)) > _SENTENCE


def _label(key: str) -> str:
    key = _LABELS.get(key, key)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key)
    if len(words) <= 2 or words.upper() in _ABILITIES:
        return words.upper()
    return words[0].upper() + words[1:]


class _Card:
    def __init__(self, inline: Callable[[str], str]) -> None:
        self.inline = inline

    def value(self, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(self.value(item) for item in value if _is_filled(item))
        if isinstance(value, dict):
            return ", ".join(f"{escape(_label(k))} {self.value(v)}" for k, v in value.items())
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return "" if value is None else self.inline(str(value).strip())

    def picture(self, value: Any) -> str:
        name = str(value).strip("![]")
        if "://" in name:
            return self.inline(f"![](<{name}>)")
        return self.inline(f"![[{name}]]") if media_kind(name.partition("|")[0]) else ""

    def figures(self, pairs: list[tuple[str, Any]]) -> str:
        cells = (f"<div><dt>{escape(k)}</dt> <dd>{self.value(v)}</dd></div> " for k, v in pairs)
        return f'<dl class="statblock-figures">{"".join(cells)}</dl>' if pairs else ""

    def features(self, features: list[Any]) -> str:
        return f"<ul>{''.join(f'<li>{self.feature(item)}</li>' for item in features)}</ul>"

    def feature(self, feature: Any) -> str:
        if isinstance(feature, dict) and len(feature) == 1 and not _is_feature(feature):
            feature = next(map(list, feature.items()))
        if isinstance(feature, list) and len(feature) == 2:
            feature = {"name": feature[0], "desc": feature[1]}
        if not _is_feature(feature):
            return self.value(feature)
        name = self.value(feature.get("name"))
        html = (f"<b>{name}</b> " if name else "") + self.value(feature.get("desc"))
        said = ("name", "desc", *(_FOR_DICE if feature.get("desc") else ()))
        for key, value in feature.items():
            if isinstance(value, list) and any(map(_is_feature, value)):
                html += self.features(value)
            elif key not in said and _is_filled(value):
                html += f' <span class="field">{self.value({key: value})}</span>'
        return html
