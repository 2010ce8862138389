"""The `calculator`, `rule` and `rule-table` macros. They need a campaign in play."""

import json

from macros.slots import Macro
from rules_py.core.errors import RulesError
from rules_py.html.embeds import calculator_html, rule_html, rule_table_html


def macro_html(macro: Macro, root: str, number: int, *, own_page: bool) -> str:
    """`number` counts the page's calculators. A wrong name or preset is a `RulesError`."""
    if not macro.name:
        raise RulesError(f"A {macro.kind} block needs a line such as `name: ...`.")
    presets = json.loads(macro.presets)
    if macro.kind == "calculator":
        form_id = f"calc-{number}"
        return calculator_html(macro.name, presets, root=root, form_id=form_id, own_page=own_page)
    if presets:
        raise RulesError(f"A {macro.kind} block takes only `name`, not `{next(iter(presets))}`.")
    write = rule_html if macro.kind == "rule" else rule_table_html
    return write(macro.name, root=root)
