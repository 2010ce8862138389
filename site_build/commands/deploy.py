"""`compendium deploy`: build the players' site and push only that."""

from pathlib import Path

import click

from site_build.deploy.branch import PagesBranch
from site_build.deploy.git import without_sign_in
from site_build.deploy.remote import find_remote, remember_remote, remote_named, site_address
from site_build.notes.text import decode
from site_build.plugin import load_settings
from site_build.scratch import scratch_folder
from site_build.site.build import build_site


@click.command()
@click.argument(
    "folder",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "--remote",
    metavar="URL",
    help="The repository to publish to. By default the last one used, or the campaign's origin.",
)
@click.option("--gm", is_flag=True, hidden=True)
def command(folder: Path, remote: str | None, gm: bool) -> None:
    """Publish the players' site to a repository's gh-pages branch."""
    if gm:
        raise click.UsageError("A GM build is never published: anyone could read its secrets.")
    own_domain = load_settings(folder).public / "CNAME"
    remote = find_remote(folder, remote)
    with scratch_folder() as work:
        site, scratch = work / "site", work / "git"
        scratch.mkdir()
        branch = PagesBranch(remote, scratch)
        named = decode(own_domain.read_bytes()) if own_domain.is_file() else ""
        domain = _domain_in(named) or _domain_in(branch.custom_domain)
        address = site_address(remote, domain)

        build_site(load_settings(folder, site_url=address), site)
        if domain:
            (site / "CNAME").write_bytes(f"{domain}\n".encode())
        if copy := branch.keep_if_foreign(folder):
            click.echo(f"gh-pages held something else. It is saved, with its history, in {copy}.")
        click.echo(f"Sending the site to {without_sign_in(remote)}...")
        branch.replace_with(site)

    remember_remote(folder, remote)
    click.echo(
        f"Published. In a minute or two it will be at {address}" if address else "Published."
    )
    if remote == remote_named(folder, "origin"):
        click.echo("If that repository is public, so are all the notes that you push to it.")


def _domain_in(cname: str) -> str | None:
    """GitHub wants a bare name in the file, but people paste the whole address."""
    return next((line.split("://")[-1].rstrip("/") for line in cname.split()), None)
