import random

import pytest

from site_build.notes import readers
from tests.vaults import SECRET, Published, notebook, write

NAMES = ["A.md", "B.md", "x/A.md", "x/C.md", "x/index.md", "GM/D.md", "x.md", "x/p.png", "b!.md"]
HEADERS = [
    "secret: true",
    "aliases: [Z]",
    "title: T",
    "tags: t",
    "rank: 1",
    "rank: 2",
    'to: "[[B]]"',
]
LINES = [
    "[[A]]", "[[B#H]]", "- [[C]]", "[[Z]]", "![[A]]", "![[B#H]]", "![[C]]", "## H", "# Title", "#t",
    "![[p.png]]", "%% ## H %%", "`= this.rank`", "`= this.to`", "`= this.to.rank`", "rank:: 3",
    "```dataview\nTABLE rank, to FROM #t\n```", "```dataview\nLIST FROM [[]]\n```", "text",
    "[a](x/)", "[[x]]", "[a](../B.md)", "[[D]]", "[[b!]]",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_every_update_equals_a_clean_build(tmp_path, seed):
    dice = random.Random(seed)
    write(tmp_path, {"p.png": "."})
    book, headers = notebook(tmp_path, gm=seed == 0), {}
    for _ in range(60):
        name = dice.choice(NAMES)
        if name not in headers or dice.random() < 0.4:
            headers[name] = "\n".join(dice.sample(HEADERS, 2))
        if dice.random() < 0.1:
            (tmp_path / name).unlink(missing_ok=True)
        else:
            body = "\n\n".join(dice.sample(LINES, 4))
            write(tmp_path, {name: f"---\n{headers[name]}\n---\n{body}"})
        updated, clean = Published(book), Published(notebook(tmp_path, gm=seed == 0))
        assert updated.front_matter == clean.front_matter
        assert updated.publication == clean.publication


def test_a_note_marked_secret_goes_and_untouched_pages_stay_the_same_objects(tmp_path):
    write(tmp_path, {"A.md": SECRET, "B.md": "![[A]]", "C.md": "text"})
    book = notebook(tmp_path)
    before = Published(book)
    write(tmp_path, {"A.md": f"---\nsecret: true\n---\n{SECRET}"})
    after = Published(book)
    assert SECRET in before.everything
    assert SECRET not in after.everything
    assert after.pages["C.md"] is before.pages["C.md"]


def test_the_cache_spares_reading_and_survives_damage(tmp_path, monkeypatch):
    notes, cache = tmp_path / "notes", tmp_path / "cache"
    write(notes, {"A.md": f"text %% {SECRET} %%"})
    first = Published(notebook(notes, cache=cache))
    assert SECRET in Published(notebook(notes, cache=cache, gm=True)).everything
    with monkeypatch.context() as patch:
        patch.setattr(readers, "read_note", None)
        assert Published(notebook(notes, cache=cache)).publication == first.publication
    for file in cache.iterdir():
        file.write_bytes(file.read_bytes()[:-20])
    assert Published(notebook(notes, cache=cache)).publication == first.publication
