"""Reports what Pyodide's Python has built in, and which library modules it needs to start."""

import _imp
import sys
from typing import Any
from zipimport import zipimporter


def main(_job: None) -> dict[str, Any]:
    __import__("compendium")
    sys.modules["sitecustomize"].finish()
    return {
        "starting": list(sys.modules),
        "zipped": [name for name, module in sys.modules.items() if _is_zipped(module)],
        "built_in": sys.builtin_module_names,
        "frozen": _imp._frozen_module_names(),  # type: ignore[attr-defined]
    }


def _is_zipped(module: object) -> bool:
    return isinstance(getattr(module, "__loader__", None), zipimporter)
