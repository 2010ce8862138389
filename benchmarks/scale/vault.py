"""Writes an Obsidian vault of any size, with pages about as long and as busy as a real one's."""

import itertools
import random
from pathlib import Path

FOLDER_SIZE = 1250
_SYLLABLES = "ka ri to ven sha lo mir an dre ul os bex ni qua tor e zan fi gal hu".split()  # noqa: SIM905
_KINDS = "People", "Places", "Ships", "Sessions"
_VOCABULARY = 12_000
_SECRET_EVERY = 10


class Vault:
    """The same size always gives the same notes."""

    def __init__(self, pages: int) -> None:
        self._random = random.Random(pages)
        self._words = list(dict.fromkeys(self._word() for _ in range(_VOCABULARY)))
        # As in real prose, the nth commonest word is used 1/n as often as the commonest.
        self._weights = list(itertools.accumulate(1 / n for n in range(1, len(self._words) + 1)))
        names: dict[str, None] = {}
        while len(names) < pages:
            names[f"{self._word()} {self._word()}".title()] = None
        self._names = list(names)

    def write(self, folder: Path) -> None:
        for number, name in enumerate(self._names):
            volume, kind = divmod(number // FOLDER_SIZE, len(_KINDS))
            file = folder / f"{_KINDS[kind]} {volume + 1}" / f"{name}.md"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(self._note(name, number), encoding="utf-8")
        (folder / "index.md").write_text(f"# Home\n\n{self._paragraph()}\n", encoding="utf-8")

    def _word(self) -> str:
        return "".join(self._random.choices(_SYLLABLES, k=self._random.randint(2, 4)))

    def _phrase(self, length: int) -> str:
        return " ".join(self._random.choices(self._words, cum_weights=self._weights, k=length))

    def _link(self) -> str:
        return f"[[{self._random.choice(self._names)}]]"

    def _paragraph(self) -> str:
        return (
            f"{self._phrase(12).capitalize()} {self._link()} {self._phrase(9)}. "
            f"{self._phrase(8).capitalize()} **{self._phrase(2)}** {self._phrase(14)}."
        )

    def _note(self, name: str, number: int) -> str:
        rows = [f"| {self._phrase(1)} | {self._random.randint(1, 99)} |" for _ in range(4)]
        blocks = [
            f"---\ntags: [{self._words[number % 40]}]\naliases: [{name.split()[0]} {number}]\n---",
            f"# {name}",
            self._paragraph(),
            f"## {self._phrase(2).capitalize()}",
            self._paragraph(),
            "\n".join(f"- {self._phrase(6)}" for _ in range(4)) + f"\n- {self._link()}",
            f"> [!note] {self._phrase(2)}\n> {self._phrase(16)}",
            f"## {self._phrase(3).capitalize()}",
            "\n".join(["| Name | Value |", "|---|---|", *rows]),
            f"{self._paragraph()} `dice: {number % 4 + 1}d6+{number % 7}`",
            self._paragraph(),
        ]
        if number % _SECRET_EVERY == 0:
            blocks.append(f"> [!secret]\n> {self._phrase(20)}")
        return "\n\n".join(blocks) + "\n"
