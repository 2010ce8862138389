"""Compiles source to the bytecode of Pyodide's Python, which is newer than the build's."""

import gc
import marshal
from typing import Any

import js  # type: ignore[import-not-found]
from pyodide.ffi import to_js  # type: ignore[import-not-found]


def main(job: dict[str, tuple[str, str, int]]) -> list[Any]:
    """Save each (path, source, optimisation level) under its key, and list the syntax errors."""
    gc.enable()
    errors = []
    for file, (path, source, optimize) in job.items():
        try:
            code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
        except SyntaxError as error:
            errors.append([path, error.lineno, error.msg])
        else:
            js.save(file, to_js(marshal.dumps(code)))
    return errors
