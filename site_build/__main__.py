"""Runs the command line as `python -m site_build`."""

from site_build.cli import main

if __name__ == "__main__":
    main(prog_name="compendium")
