"""Loading a GM's own calculators, the files `calculators/*.py`. This is on `calc`'s quick path."""

import importlib.util
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from rules_py.core.calculator import Calculator
from rules_py.core.words import slug
from site_build.problems import Problem

PACKAGE = "calculators"


def load_own_calculators(campaign_folder: Path) -> tuple[tuple[str, ...], list[Problem]]:
    """Import the files afresh, and name the modules that hold a calculator.

    They stay importable, here and in processes spawned from here, until the next call.
    """
    folder = campaign_folder.absolute() / PACKAGE
    _point_package_at(folder)
    code = {
        file.relative_to(folder.parent).as_posix(): file.read_bytes()
        for file in folder.rglob("[!.]*.py")
    }
    problems = [fault for path in code if (fault := _unreadable(path, code[path]))]
    modules: list[str] = []
    places: dict[str, str] = {}
    files = sorted(file for file in folder.glob("*.py") if not file.name.startswith(("_", ".")))
    for file in files:
        path = f"{PACKAGE}/{file.name}"
        if any(problem.file == path for problem in problems):
            continue
        if "." in file.stem:
            problems.append(Problem(path, 1, "Rename this file: no dot before .py.", "error"))
            continue
        try:
            module = _import(f"{PACKAGE}.{file.stem}")
        except (Exception, SystemExit) as error:  # noqa: BLE001 - a GM's code may raise anything
            problems.append(problem_of(error, campaign_folder, path))
            continue
        found = _defined_in(module)
        faults = [fault for each in found if (fault := _fault_of(each, path, places))]
        problems += faults
        if found and not faults:
            modules.append(module.__name__)
        if not found and not any(file.stem.encode() in code[p] for p in code if p != path):
            message = 'There is no calculator here: put @calculator("Its title") above a function.'
            problems.append(Problem(path, 1, message))
    return tuple(modules), sorted(set(problems))


def problem_of(error: BaseException, campaign_folder: Path, path: str = PACKAGE) -> Problem:
    """An exception from a GM's code, placed at the last line of theirs that ran."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
    top = campaign_folder.absolute()
    inside = [
        (Path(file).relative_to(top).as_posix(), line)
        for file, line in frames
        if Path(file).is_relative_to(top)
    ]
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return placed(f"{type(error).__name__}: {message}", inside, path)


def placed(message: str, frames: Iterable[tuple[str, int | None]], path: str) -> Problem:
    """An error at the innermost frame in the GM's calculators or, with none, atop `path`."""
    own = [(file, line) for file, line in frames if file.startswith(f"{PACKAGE}/")]
    file, line = own[-1] if own else (path, 1)
    return Problem(file, line or 1, message, "error")


def _unreadable(path: str, content: bytes) -> Problem | None:
    try:
        text = importlib.util.decode_source(content)
    except (SyntaxError, UnicodeError):
        return Problem(path, 1, "Save this file as UTF-8, which Python needs.", "error")
    try:
        compile(text, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        message = f"SyntaxError: {error.args[0]}"
        return Problem(path, getattr(error, "lineno", None) or 1, message, "error")
    return None


def _point_package_at(folder: Path) -> None:
    """Forget the last campaign's modules, and any that have since been edited."""
    for earlier in getattr(sys.modules.get(PACKAGE), "__path__", ()):
        sys.path[1:] = [entry for entry in sys.path[1:] if entry != str(Path(earlier).parent)]
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    if folder.is_dir():
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [str(folder)]
        sys.path.append(str(folder.parent))  # a spawned process inherits only this
        importlib.invalidate_caches()


def _import(name: str) -> ModuleType:
    # Cached bytecode would litter the folder, and miss an edit made within the same second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return importlib.import_module(name)
    finally:
        sys.dont_write_bytecode = before


def _defined_in(module: ModuleType) -> list[Calculator[...]]:
    found = (value for value in vars(module).values() if isinstance(value, Calculator))
    return [each for each in dict.fromkeys(found) if each.module == module.__name__]


def _fault_of(calculator: Calculator[...], path: str, places: dict[str, str]) -> Problem | None:
    line = getattr(getattr(calculator.function, "__code__", None), "co_firstlineno", 1)
    name = slug(calculator.name)
    if name in places:
        return Problem(path, line, f"{places[name]} also has a calculator “{name}”.", "error")
    places[name] = path
    try:
        _ = calculator.fields
    except (TypeError, NameError) as error:
        return Problem(path, line, str(error), "error")
    return None
