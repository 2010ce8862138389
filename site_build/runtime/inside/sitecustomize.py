"""Spares Pyodide the parts of its start that calculators never use. Python imports this first.

Pyodide sets up an event loop, a package installer and help texts, which import half of all the
modules that it starts with. Each gets a stand-in with just the names that the pinned release reads.
"""

import sys

_FOLDER = type("Folder", (), {"__str__": lambda _: "/lib"})()
_STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "_pyodide.docstring": {"get_cmeth_docstring": lambda _: ""},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": _FOLDER,
        "DSO_DIR": _FOLDER,
        "init_loaded_packages": lambda: None,
    },
}

for _name, _contents in _STAND_INS.items():
    sys.modules[_name] = type(sys)(_name)
    vars(sys.modules[_name]).update(_contents)


def finish() -> None:
    """Once Pyodide has started, let a calculator import the real modules."""
    for name in _STAND_INS:
        del sys.modules[name]
