"""Reports what Pyodide's Python has built in, and which library modules it needs to start."""

import _imp
import sys
from typing import Any


def main(_job: None) -> dict[str, Any]:
    __import__("compendium")
    sys.modules["sitecustomize"].finish()
    return {
        "starting": list(sys.modules),
        "built_in": sys.builtin_module_names,
        "frozen": _imp._frozen_module_names(),  # type: ignore[attr-defined]
    }
