"""The step of the Actions workflow that stops a public repository with secrets in it."""

from pathlib import Path

import click

from site_build.data.campaign import read_campaign
from site_build.plugin import load_settings
from site_build.site.build import read_site
from site_build.site.settings import Settings

_MOST_LISTED = 10


@click.command()
def main() -> None:
    """Fail if the campaign in this folder has secrets."""
    settings = load_settings(Path())
    if not settings.secrets_are_examples and (files := files_with_secrets(settings)):
        listed = "".join(f"\n  {file}" for file in files[:_MOST_LISTED])
        more = f"\n  and {len(files) - _MOST_LISTED} more" if files[_MOST_LISTED:] else ""
        raise click.ClickException(
            "This repository is public, so anyone can read the campaign's secrets in its files, "
            f"whatever the site leaves out. They are in:{listed}{more}\n"
            "Make the repository private now; deleting the files leaves them in its history. "
            "Then publish to a separate, public repository with `compendium deploy --remote URL`."
        )


def files_with_secrets(settings: Settings) -> list[str]:
    """The notes that players get less of than the GM does, and the data if that is so of it."""
    files = {hidden.file for hidden in read_site(settings).publication.hidden if hidden.marked}
    players, gm = (
        read_campaign(settings.folder, rulesets=settings.rulesets, gm=gm)[0] for gm in (False, True)
    )
    return sorted(files) + ([] if vars(players) == vars(gm) else ["data/"])


if __name__ == "__main__":
    main()
