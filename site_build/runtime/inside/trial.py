"""Puts requests to a built bundle as the worker does."""

import json
from typing import Any

import compendium  # type: ignore[import-not-found]


def main(job: dict[str, Any]) -> list[Any]:
    compendium.install(job["manifest"])
    replies = (compendium.answer(json.dumps(request)) for request in job["requests"])
    return [json.loads(reply) for reply in replies]
