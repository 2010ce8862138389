"""The guide says what the code does."""

import re
from pathlib import Path

import pytest

from rules_py.core.answer import answer
from site_build.reference import reference_pages

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("path", "text"), reference_pages().items(), ids=reference_pages())
def test_the_reference_is_current(path, text):
    current = (ROOT / path).read_text(encoding="utf-8") == text
    assert current, "Run `python -m site_build.reference`."


def test_the_example_of_adding_a_calculator_works():
    page = (ROOT / "docs/guide/add-a-calculator.md").read_text(encoding="utf-8")
    module = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], module)
    assert answer(module["towing"], {"hours": "2"}).result.values == {"fee": 500}
