"""`compendium build`"""

import time
from pathlib import Path

import click


@click.command("build")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), help="Where the site goes. [default: site]")
@click.option("--gm", is_flag=True, help="Show the secrets too, in site-gm. Not for players.")
@click.option("--strict", is_flag=True, help="Fail on warnings.")
@click.option("--site-url", metavar="URL", help="The site's address, in place of `site_url`.")
def command(folder: Path, out: Path | None, gm: bool, strict: bool, site_url: str | None) -> None:
    """Build the campaign's site."""
    began = time.monotonic()
    from site_build.plugin import load_settings
    from site_build.site.build import build_site

    settings = load_settings(folder, gm=gm, site_url=site_url)
    out = out or settings.out
    try:
        pages = build_site(settings, out, strict=strict).publication.pages
    except OSError as error:
        raise click.ClickException(f"The site was not built: {error}") from error
    kind = "the GM's site, with its secrets," if gm else "the players' site"
    click.echo(f"Built {kind} in {out}: {len(pages):,} pages in {time.monotonic() - began:.1f} s.")
