"""What a build needs to know about a campaign and its readers."""

from dataclasses import dataclass
from pathlib import Path

import click

from site_build.notes import model
from site_build.site.frame import Frame

_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = _PACKAGE / "rulebook"
RULEBOOK = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "docs" / "rules"
"""A wheel carries the rulebook; a checkout has it among the sample's notes."""


@dataclass(frozen=True)
class Settings:
    """A campaign's configuration. Every path is absolute."""

    folder: Path
    notes: Path
    public: Path
    """Published as it is."""
    out: Path
    """Where the site goes unless the GM names another folder."""
    name: str
    description: str
    base_path: str
    """The site's place on its host, such as `/campaign/`."""
    rulesets: tuple[str, ...]
    frame: Frame
    stylesheets: tuple[Path, ...]
    """Material's, which ours build on."""
    gm: bool
    offline: bool
    """Whether the site installs as an app, and so stays on a device."""
    secrets_are_examples: bool
    only_marked: bool
    strict_line_breaks: bool

    def __post_init__(self) -> None:
        if not self.notes.is_dir():
            raise click.ClickException(
                f"The notes folder {self.notes} does not exist. Correct `notes` in mkdocs.yml."
            )
        for private in (self.notes, self.folder / "data"):
            if private.is_relative_to(self.public):
                raise click.ClickException(
                    f"`docs_dir` is published as it is, secrets and all, and it holds {private}. "
                    "In mkdocs.yml, say `docs_dir: public`, and name the notes under `notes`."
                )

    @property
    def sources(self) -> tuple[Path, ...]:
        """The folders that the site is made from. Some may not exist."""
        return self.notes, self.public, self.folder / "data", self.folder / "calculators"

    @property
    def notebook(self) -> model.Settings:
        """The same settings, as the notes need them."""
        return model.Settings(
            notes=self.notes,
            rulebook=RULEBOOK if self.rulesets else None,
            campaign_folder=self.folder,
            gm=self.gm,
            only_marked=self.only_marked,
            strict_line_breaks=self.strict_line_breaks,
            exclude=(self.public, RULEBOOK),
            cache=self.folder / ".cache" / "notes",
        )
