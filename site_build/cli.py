"""The `compendium` command. Only the subcommand that is asked for is imported."""

import atexit
import gc
import importlib
import pkgutil
import signal
import sys

import click

import site_build.commands

_STOPS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # by name, as no system has all three


class _Commands(click.Group):
    """One command for each module in `site_build.commands`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(site_build.commands.__path__)
        return sorted(module.name.replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"site_build.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="campaign-compendium")
def main() -> None:
    """Turn rules and campaign notes into a site with calculators."""
    # A build makes millions of objects that last, which Python would keep searching for garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # and would search once more on the way out
    # However a command is stopped, it removes its unfinished work, which may hold secrets.
    for stop in signal.Signals:
        if stop.name in _STOPS and signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    # Redirected output on Windows has an encoding that cannot write every name or sign.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")
