"""A build replaces a site whole or not at all, and never a folder that is not a site."""

import subprocess
import sys
from pathlib import Path

import click
import pytest

from site_build.site.output import MARKER, Copy, Folder, Made, staged

REPOSITORY = Path(__file__).parents[2]


def publish(out, text, sources=()):
    with staged(out, sources) as folder:
        (folder / MARKER).touch()
        (folder / f"{text}.html").touch()


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_new_site_leaves_nothing_of_the_old_but_its_repository(tmp_path):
    publish(tmp_path / "site", "old")
    (tmp_path / "site" / ".git").mkdir()
    publish(tmp_path / "site", "new")
    assert names(tmp_path) == ["site", f"site/{MARKER}", "site/.git", "site/new.html"]


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege there.")
def test_what_the_old_site_links_to_is_not_deleted_with_it(tmp_path):
    publish(tmp_path / "site", "old")
    (tmp_path / "maps" / "hoth").mkdir(parents=True)
    (tmp_path / "site" / "maps").symlink_to(tmp_path / "maps")
    publish(tmp_path / "site", "new")
    assert names(tmp_path) == ["maps", "maps/hoth", "site", f"site/{MARKER}", "site/new.html"]


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_a_failed_build_leaves_the_last_good_site(tmp_path, fault):
    publish(tmp_path / "site", "good")
    with pytest.raises(fault), staged(tmp_path / "site", ()):
        raise fault
    assert names(tmp_path) == ["site", f"site/{MARKER}", "site/good.html"]


def test_a_killed_build_leaves_the_last_good_site_and_is_cleared_up_after(tmp_path):
    out = tmp_path / "site"
    publish(out, "good")
    dies = (
        "import os, pathlib, sys; from site_build.site.output import staged\n"
        "with staged(pathlib.Path(sys.argv[1]), ()) as new: (new / 'half').touch(); os._exit(9)"
    )
    assert (
        subprocess.run([sys.executable, "-c", dies, out], cwd=REPOSITORY, check=False).returncode
        == 9
    )
    assert names(out) == [MARKER, "good.html"]
    publish(out, "next")
    assert names(tmp_path) == ["site", f"site/{MARKER}", "site/next.html"]


def test_a_build_killed_between_its_two_renames_loses_nothing(tmp_path):
    publish(tmp_path / ".site.abcdefgh.building" / "old", "good")
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "site", ()):
        raise KeyboardInterrupt
    assert names(tmp_path) == ["site", f"site/{MARKER}", "site/good.html"]


def test_a_folder_that_windows_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    publish(tmp_path / "site", "old")
    rename, held = Path.rename, iter([True, False, True])

    def refusing(path, target):
        if next(held, False):
            raise PermissionError
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", refusing)
    publish(tmp_path / "site", "new")
    assert names(tmp_path) == ["site", f"site/{MARKER}", "site/new.html"]


def test_of_two_builds_at_once_the_later_wins_whole(tmp_path):
    with pytest.raises(click.ClickException, match="Another build"), staged(tmp_path / "site", ()):
        publish(tmp_path / "site", "later")
    assert names(tmp_path / "site") == [MARKER, "later.html"]


@pytest.mark.parametrize("own", ["thesis.txt", ".git/HEAD", "index.html"])
def test_a_folder_that_is_not_our_site_is_left_alone(tmp_path, own):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).touch()
    for out in (tmp_path, tmp_path / own):
        with pytest.raises(click.ClickException, match="not a site that we built"):
            publish(out, "new")
    assert (tmp_path / own).exists()


@pytest.mark.parametrize("out", ["campaign", "campaign/docs", "campaign/docs/site"])
def test_a_site_never_overlaps_the_notes(tmp_path, out):
    publish(tmp_path / "campaign", "once a site")
    with pytest.raises(click.ClickException, match="overlaps"):
        publish(tmp_path / out, "new", [tmp_path / "campaign" / "docs"])


def test_the_folder_that_the_gm_stands_in_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(click.ClickException, match="from outside"):
        publish(tmp_path, "new")


def test_an_update_does_only_what_has_changed(tmp_path):
    made = []

    def make(text):
        made.append(text)
        return text

    def update(files):
        return folder.update(files, lambda *_: None)

    (image := tmp_path / "map.png").write_bytes(b"one")
    folder = Folder(tmp_path / "site")
    update({"a/b/x": Made(make, ("x",)), "y": Made(make, ("y",)), "map": Copy.of(image)})
    image.write_bytes(b"another")
    files = {"y": Made(make, ("y",)), "map": Copy.of(image)}
    assert [update(files), update(files)] == [True, False]
    assert made == ["x", "y"]
    assert names(folder.path) == ["map", "y"]
    assert (folder.path / "map").read_bytes() == b"another"
