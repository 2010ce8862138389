"""The HTML around every page: rendered once with slots, which is far quicker than once a page."""

import re

_MARK = "\0"


def slot(name: str) -> str:
    """What stands in a frame where a page's own part will go."""
    return f"{_MARK}{name}{_MARK}"


class Frame:
    """A page with slots."""

    def __init__(self, html: str) -> None:
        self.html = re.sub(r"\s*\n\s*", "\n", html).strip()
        self._parts = self.html.split(_MARK)

    def fill(self, **slots: str) -> str:
        """The page, with HTML in each slot."""
        parts = self._parts.copy()
        parts[1::2] = [slots[name] for name in parts[1::2]]
        return "".join(parts)
