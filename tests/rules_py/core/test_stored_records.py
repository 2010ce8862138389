"""Records as the first release exported them, with every section. Never rewrite that file."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from rules_py.browser import reply
from rules_py.core.catalogue import find_section
from rules_py.core.plain import to_plain
from rules_py.core.records import read_records

STORED = Path(__file__).with_name("records-format-1.json").read_text(encoding="utf-8")
SECTIONS = json.loads(STORED)["sections"]
TAMPERED = {int: (-1, 0, 10**12), str: ("", "<img src=x>"), list: ([],)}


def entries(plain, path=()):
    """Every value and its path, going into only the first item of a list."""
    yield path, plain
    if isinstance(plain, dict | list):
        for key, item in plain.items() if isinstance(plain, dict) else enumerate(plain[:1]):
            yield from entries(item, (*path, key))


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_opens_whole(name):
    section = find_section(name)
    now = dict(entries(to_plain(read_records(STORED)[section])))
    for path, value in entries(SECTIONS[name]):
        assert isinstance(value, dict | list) or now[path] == value, path
    shown = reply({"calculator": section.calculator, "records": STORED})
    assert (shown["ok"], shown["notice"]) == (True, "")


@pytest.mark.parametrize("name", SECTIONS)
def test_a_file_edited_by_hand_is_refused_or_shown_as_text(name):
    for (*path, key), value in entries({name: SECTIONS[name]}, ("sections",)):
        for other in TAMPERED.get(type(value), ()):
            document = {"format": 1, "sections": {name: deepcopy(SECTIONS[name])}}
            reduce(getitem, path, document)[key] = other
            imported = reply({"import": json.dumps(document)})
            if "refused" not in imported:
                shown = reply({"calculator": find_section(name).calculator, **imported})
                assert "<img" not in shown["html"], (*path, key)
