"""The Meta Bind plugin's fields, as the Dataview expressions that give what they show."""

import json
import re

_FIELD = re.compile(r"(INPUT|VIEW|BUTTON)\[(.*?)\](?:\[(\w*)[^\[\]]*\])?", re.DOTALL)
_BOUND = re.compile(r"(?:\w+\^)?(?:([^#]*)#)?(.*)", re.DOTALL)


def as_expression(code: str) -> str | None:
    """None if the code is no such field, and empty if it shows no property, as a button does."""
    field = _FIELD.fullmatch(code)
    if not field:
        return None
    if field[1] == "VIEW":
        value = re.sub(r"\{([^{}]*)\}", lambda bound: _property(bound[1]), field[2])
        return f"embed(link({value}))" if field[3] == "image" else value
    _, colon, bound = field[2].rpartition(")")[2].partition(":")
    return _property(bound) if colon and field[1] == "INPUT" else ""


def _property(bound: str) -> str:
    note, name = _BOUND.findall(bound.strip())[0]
    owner = f"[[{note}]]" if note else "this"
    keys = (key.strip("\"'") for key in re.findall(r"[^.\[\]]+", name))
    return owner + "".join(f"[{json.dumps(key, ensure_ascii=False)}]" for key in keys)
