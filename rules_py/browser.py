"""The door that the page's worker knocks on: JSON in, JSON out. Any request may repeat."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rules_py.core.answer import Answer, answer, as_refusal
from rules_py.core.campaign import Campaign, in_play
from rules_py.core.catalogue import find_calculator, find_section
from rules_py.core.errors import Refusal, RulesError
from rules_py.core.records import Records, UnreadableRecords, read_records
from rules_py.core.result import Block, Note, calculator_link
from rules_py.html.blocks import blocks_html
from rules_py.html.form import form_inside, permalink, spoken
from rules_py.html.markup import join


class _Needs(BaseException):
    """A dataset has yet to be fetched. No calculator's `except` should catch this."""


class _Datasets(Mapping[str, Any]):
    """The datasets fetched so far. Asking for another ends the request, to be made again."""

    def __init__(self) -> None:
        self.fetched: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self.fetched:
            raise _Needs(name)
        if self.fetched[name] is None:
            raise KeyError(name)
        return self.fetched[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name, data in self.fetched.items() if data is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)


_datasets = _Datasets()
_read: dict[str, Records] = {}
_on_show: dict[object, Answer] = {}
"""The last answer shown. A press on one of its buttons takes it, rather than working it again."""
_started = [Campaign(data=_datasets)]


def start(campaign_json: str) -> None:
    """Take the campaign's settings: every field of `Campaign` but its data."""
    settings = json.loads(campaign_json)
    _datasets.fetched.clear()
    _started[0] = Campaign(
        tuple(settings["rulesets"]),
        settings["house_rules"],
        _datasets,
        settings["records"],
        tuple(settings["own_calculators"]),
    )
    _read.clear()


def give(dataset: str, json_text: str) -> None:
    """Take a dataset that a reply asked for, or `null` if the campaign has none."""
    _datasets.fetched[dataset] = json.loads(json_text)


def handle(request_json: str) -> str:
    """Reply to a request, with `{"needs": DATASET}` if that must be given first."""
    try:
        with _started[0].in_play():
            return json.dumps(reply(json.loads(request_json)))
    except _Needs as needs:
        return json.dumps({"needs": needs.args[0]})


def reply(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer a request in the campaign in play.

    A request names a `calculator` and may have `inputs`, a `seed`, the stored `records`, and the
    `root` and `form` id to render for. With an `action`, the reply is the changed `records`
    instead. With `import`, it is those records, checked. A reply with `refused` changed nothing.
    """
    try:
        if "import" in request:
            return _import(request["import"])
        return _act(request) if "action" in request else _show(request)
    except RulesError as error:
        refusal = as_refusal(error)
        blocks: list[Block] = [Note(str(refusal), "warning", refusal.rule)]
        if refusal.remedy not in ("", request.get("calculator")):
            blocks.append(calculator_link(find_calculator(refusal.remedy).title, refusal.remedy))
        notice = join(blocks_html(blocks, request.get("root", "")))
        return {"refused": str(refusal), "notice": notice}


def _import(text: str) -> dict[str, Any]:
    imported = read_records(text).checked()
    held = "; ".join(section.label.lower() for section in imported.known()) or "empty records"
    return {"records": imported.to_json(), "label": "Import", "say": f"Imported {held}."}


def _stored(text: str) -> Records:
    return _read.get(text) or _remember(text, read_records(text))


def _remember(text: str, records: Records) -> Records:
    """Keep the latest records as they were decoded, since most requests bring the same ones."""
    _read.clear()
    _read[text] = records
    return records


def _answer(request: Mapping[str, Any], stored: str | None) -> Answer:
    records = Records(in_play().records) if stored is None else _stored(stored)
    calculator = find_calculator(request["calculator"])
    return answer(calculator, request.get("inputs", {}), request.get("seed", 1), records)


def _asked(request: Mapping[str, Any]) -> object:
    """All that an answer depends on."""
    asked = request["calculator"], request.get("seed", 1), request.get("records")
    return in_play(), *asked, *request.get("inputs", {}).items()


def _show(request: Mapping[str, Any]) -> dict[str, Any]:
    root, notes = request.get("root", ""), []
    try:
        shown = _answer(request, request.get("records"))
        _on_show.clear()
        _on_show[_asked(request)] = shown
    except UnreadableRecords as error:
        shown = _answer(request, None)
        kept = "They are kept as they are, and this answer does not use them."
        notes.append(Note(f"{error} {kept}", "warning"))
    return {
        "ok": shown.result is not None,
        "html": form_inside(shown, request.get("form", "calc"), root),
        "notice": join(blocks_html(notes, root)),
        "link": permalink(shown),
        "say": spoken(shown),
        "values": shown.result.plain_values if shown.result else {},
    }


def _act(request: Mapping[str, Any]) -> dict[str, Any]:
    shown = _on_show.pop(_asked(request), None) or _answer(request, request.get("records"))
    if shown.result is None:
        raise shown.refusals[0]
    action = shown.result.actions.get(request["action"])
    if action is None or action.change is None:
        raise Refusal("That can no longer be done, so nothing has changed.")
    changed = action.change()
    _remember(text := changed.to_json(), changed)
    return {
        "records": text,
        "label": f"{action.label} ({shown.calculator.title})",
        "say": " ".join(_changes(shown.records, changed)) or "Done.",
        "sets": action.sets or {},
    }


def _changes(before: Records, after: Records) -> Iterator[str]:
    """What each changed section now holds."""
    for name, kept in after.sections.items():
        if kept is not before.sections.get(name) and (section := find_section(name)):
            yield f"{section.label}: {section.summary(after[section])}."
