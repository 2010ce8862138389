"""An input that names a world. While it is blank, no galaxy code or data is loaded."""

from collections.abc import Iterable

from rules_py import Input, Records


def _names(_: Records) -> Iterable[str]:
    from rules_py.general.worlds import galaxy

    return galaxy().names


def a_world(label: str, *, blank: str = "", group: str = "", topic: str = "") -> Input:
    """For `Annotated[str, a_world("From")] = ""`. It completes as one types."""
    return Input(label, options=_names, search=True, blank=blank, group=group, topic=topic)
