"""Spares Pyodide the parts of its start that calculators never use. Python imports this first.

Pyodide sets up an event loop, a package installer, help texts and colours, which import half of the
modules that it starts with. Each gets a stand-in with only the names that the pinned release reads.
"""

import gc
import sys

gc.disable()  # starting makes no garbage; `compendium.answer` turns it on again

_held: list[object] = []


def _hold_what_a_snapshot_expects() -> None:
    """The real modules keep these JavaScript objects, and a snapshot looks for them, in order."""
    _held.append(__import__("pyodide_js._api", fromlist=["scheduleCallback"]).scheduleCallback)
    _held.append(sys.modules["pyodide_js"].loadedPackages)


def _from_real_colorize(name: str) -> object:
    """Only printing a traceback needs it, and it is the slowest module of all to import."""
    finish()
    return getattr(__import__("_colorize"), name)


def _stand_in(name: str, **contents: object) -> None:
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(contents)


_folder = type("Folder", (), {"__str__": lambda _: "/lib"})()
_stand_in("asyncio")
_stand_in("_colorize", __getattr__=_from_real_colorize)
_stand_in("_pyodide.docstring", get_cmeth_docstring=lambda _: "")
_stand_in("pyodide.webloop", _initialize_event_loop=_hold_what_a_snapshot_expects)
_stand_in(
    "pyodide._package_loader",
    SITE_PACKAGES=_folder,
    DSO_DIR=_folder,
    init_loaded_packages=lambda: None,
)


def finish() -> None:
    """Once Pyodide has started, let a calculator import the real standard modules."""
    for name in ("asyncio", "_colorize"):
        if name in sys.modules and sys.modules[name].__spec__ is None:
            del sys.modules[name]
