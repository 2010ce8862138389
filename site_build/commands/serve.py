"""`compendium serve`"""

import contextlib
import threading
from functools import partial
from pathlib import Path

import click

_LOOPBACK = "127.0.0.1"
# A browser keeps what it has seen by port, so the GM's preview does not share the players'.
_PLAYER_PORT, _GM_PORT = 8000, 8001
_PORTS_TRIED = 10


@click.command("serve")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option("--gm", is_flag=True, help="Show the secrets too, on this computer only.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"0 takes any free port. [default: {_PLAYER_PORT}, or {_GM_PORT} with --gm, if free]",
)
@click.option(
    "--host", default=_LOOPBACK, help="This computer's address, for phones on your Wi-Fi."
)
def command(folder: Path, gm: bool, port: int | None, host: str) -> None:
    """Preview the site, updating it as you save."""
    if gm and host not in (_LOOPBACK, "localhost"):
        raise click.UsageError("--gm shows secrets, so it serves this computer only: drop --host.")
    from site_build.plugin import load_settings
    from site_build.scratch import scratch_folder
    from site_build.site.preview import Preview
    from site_build.site.server import Server

    usual = _GM_PORT if gm else _PLAYER_PORT
    for attempt in range(usual, usual + _PORTS_TRIED * 2, 2) if port is None else [port]:
        try:
            server = Server(host, attempt)
            break
        except OSError as error:
            cause = error.strerror
    else:
        raise click.ClickException(
            f"Cannot serve on {host}:{attempt}: {cause}. Try another --port."
        )
    with contextlib.suppress(KeyboardInterrupt), server, scratch_folder() as scratch:
        preview = Preview(partial(load_settings, folder, gm=gm), server, scratch)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        kind = "the GM's site, with its secrets," if gm else "the players' site"
        click.echo(f"Serving {kind} at {server.url} (Ctrl+C stops it)")
        try:
            preview.run(threading.Event())
        finally:
            server.shutdown()
