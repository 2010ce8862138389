"""All that knows MkDocs: it reads `mkdocs.yml`, renders Material's page and runs our build."""

import logging
import mimetypes
import re
import tempfile
from collections.abc import Callable
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click
import mkdocs
import yaml
from mkdocs.config import config_options as option
from mkdocs.config import load_config
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.utils import get_theme_dir

from rules_py.core.catalogue import RULESETS
from site_build.site.assets import MEDIA_TYPES
from site_build.site.frame import Frame, slot
from site_build.site.settings import Settings

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

_ALWAYS_UNDERSTOOD = re.compile(
    r"admonition|attr_list|codehilite|fenced_code|footnotes|md_in_html|meta|nl2br|sane_lists"
    r"|tables|toc|pymdownx\.(arithmatex|betterem|details|emoji|highlight|magiclink|mark"
    r"|superfences|tabbed|tasklist|tilde)"
)
"""The Markdown extensions whose syntax works in any note."""
_LAYOUT = """mkdocs.yml must list `compendium` once, indented like this:

plugins:
  - compendium:
      notes: docs"""


class Options(Config):  # type: ignore[no-untyped-call]
    """What may stand under `compendium:` in `mkdocs.yml`."""

    notes = option.Type(str, default="docs")
    """The folder of notes, from the campaign's folder."""
    rulesets = option.ListOfItems(option.Choice(tuple(RULESETS)), default=list(RULESETS))
    """The rulesets that the campaign uses."""
    publish = option.Choice(("all", "marked"), default="all")
    """With `marked`, only notes that say `publish: true` are published."""
    strict_line_breaks = option.Type(bool, default=False)
    """Join the lines of a paragraph, as plain Markdown does."""
    secrets_are_examples = option.Type(bool, default=False)
    """Let the Pages workflow run in a public repository, where anyone can read the secrets."""


class CompendiumPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    """Makes `mkdocs build` and `mkdocs serve` give the same site as `compendium build`."""

    _previewing = False

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[list[Any], list[Any]]:
        # With every line under it deleted, `rulesets` has no value, which MkDocs takes for unset.
        if "rulesets" in options:
            names = re.findall(r"[\w-]+", str(options["rulesets"]).lower())
            options = {**options, "rulesets": [name for name in names if name != "none"]}
        # A mistyped `publish` must not be a mere warning: it would publish everything.
        errors, warnings = super().load_config(options, config_file_path)
        return errors + warnings, []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._previewing = command == "serve"
        kept = "would keep pages that have since been made secret"
        if command == "gh-deploy":
            raise PluginError(f"`mkdocs gh-deploy` {kept}. Use `compendium deploy`.")
        if dirty:
            raise PluginError(f"`--dirty` {kept}. Use `compendium {command}`.")

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        from site_build.site.build import build_site  # `calc` needs only the settings

        try:
            _warn_of_unheeded(config)
            settings = self.settings(config)
            if self._previewing:  # a service worker would outlive MkDocs's server
                settings = replace(settings, offline=False)
            build_site(settings, settings.out, strict=config.strict)
        except click.ClickException as error:
            raise PluginError(error.message) from error
        # MkDocs goes on to empty its site folder, so give it one that does not matter.
        self._out = settings.out
        self._scratch = tempfile.TemporaryDirectory()
        config.site_dir = self._scratch.name
        config.theme.static_templates.clear()

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        config.nav = None
        return Files([])

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._scratch.cleanup()
        get_plugin_logger("compendium").info(f"The site is in {self._out}")

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> "LiveReloadServer":
        for suffix, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        for folder in self.settings(config).sources:
            if folder.is_dir():
                server.watch(str(folder))
        return server

    def settings(self, config: MkDocsConfig, *, gm: bool = False) -> Settings:
        """What the build needs from `mkdocs.yml`, with nothing of MkDocs left in it."""
        if config.theme.name != "material":
            raise click.ClickException("mkdocs.yml must say `theme: material`.")
        # Passing over either would publish notes that the GM believes are kept back.
        if misplaced := [name for name in self.config if name in config]:
            raise click.ClickException(
                f"In mkdocs.yml, indent `{misplaced[0]}` under `compendium:`."
            )
        if "compendium" in config or "compendium #2" in config.plugins:
            raise click.ClickException(_LAYOUT)
        _refuse_repeats(Path(config.config_file_path))
        if hiding := [name for name in ("exclude_docs", "draft_docs") if config[name]]:
            raise click.ClickException(
                f"`{hiding[0]}` in mkdocs.yml hides no notes. Move them into a folder named GM, "
                "or give them `secret: true`, and then remove it."
            )
        folder = Path(config.config_file_path).resolve().parent
        out = Path(config.site_dir).resolve()
        styles = Path(get_theme_dir("material"), "assets", "stylesheets")
        return Settings(
            folder=folder,
            notes=(folder / Path(self.config.notes).expanduser()).resolve(),
            public=Path(config.docs_dir).resolve(),
            out=out.with_name(f"{out.name}-gm") if gm else out,
            name=config.site_name,
            description=config.site_description or "",
            base_path=urlsplit(config.site_url or "").path or "/",
            rulesets=tuple(name for name in RULESETS if name in self.config.rulesets),
            frame=_frame(config),
            stylesheets=tuple(sorted(styles.glob("*.css"))),
            gm=gm,
            offline=not gm,
            secrets_are_examples=self.config.secrets_are_examples,
            only_marked=self.config.publish == "marked",
            strict_line_breaks=self.config.strict_line_breaks,
        )


def _refuse_repeats(file: Path) -> None:
    """YAML keeps only the last of a repeated key, and the first may be what keeps notes back."""
    top = yaml.compose(file.read_bytes(), yaml.BaseLoader)
    nodes = [top]
    for node in nodes:
        inner = node.value if isinstance(node, yaml.SequenceNode) else []
        if isinstance(node, yaml.MappingNode):
            pairs = [pair for pair in node.value if node is not top or pair[0].value == "plugins"]
            for at, (key, _) in enumerate(pairs):
                if key.value in (earlier.value for earlier, _ in pairs[:at]):
                    where = f"{file}:{key.start_mark.line + 1}"
                    raise click.ClickException(f"{where}: `{key.value}` is given twice. Keep one.")
            inner = [value for _, value in pairs]
        nodes += [each for each in inner if each not in nodes]


def _warn_of_unheeded(config: MkDocsConfig) -> None:
    """Settings that act only on MkDocs's own pages, and those that name a missing file."""
    names = ["nav"] * bool(config.nav)
    names += [name for name in config.markdown_extensions if not _ALWAYS_UNDERSTOOD.fullmatch(name)]
    names += [name.removeprefix("material/") for name in config.plugins if name != "compendium"]
    warnings = [f"These have no effect on this site: {', '.join(names)}."] * bool(names)
    files = [config.theme.get("logo"), *config.extra_css, *config.extra_javascript]
    for file in map(str, filter(None, files)):
        url = urlsplit(file)
        if not (url.scheme or url.netloc or Path(config.docs_dir, url.path.lstrip("/")).is_file()):
            warnings.append(f"There is no {file} in {config.docs_dir}.")
    for warning in warnings:
        click.echo(f"{config.config_file_path}: warning: {warning}", err=True)


def _frame(config: MkDocsConfig) -> Frame:
    favicon = config.theme["favicon"]
    own_favicon = favicon and Path(config.docs_dir, favicon).is_file()
    # Light and dark are ours to switch, but Material marks its page only if it has a palette.
    config.theme["palette"] = {"scheme": "default", "primary": "custom", "accent": "custom"}
    source = (Path(__file__).parent / "site" / "frame.html").read_text(encoding="utf-8")
    try:
        html = (
            config.theme.get_env()
            .from_string(source)
            .render(
                config=config,
                page=None,
                base_url=slot("root"),
                slot=slot,
                favicon=favicon if own_favicon else config.theme.get("logo"),
                mkdocs_version=mkdocs.__version__,
            )
        )
    except LookupError as error:  # a template, such as that of a mistyped language
        raise click.ClickException(
            f"Check `theme` in mkdocs.yml: Material has no {error}."
        ) from error
    return Frame(html.replace(f"{slot('root')}/", slot("root")))


def load_settings(folder: Path, *, gm: bool = False, site_url: str | None = None) -> Settings:
    """Read a campaign's `mkdocs.yml`. A `site_url` given here replaces the file's."""
    file = folder / "mkdocs.yml"
    if not file.is_file():
        raise click.ClickException(
            f"{folder.resolve()} is not a campaign: it has no mkdocs.yml. "
            "`compendium new DIR` makes one."
        )
    # MkDocs logs what is wrong, and raises an error that says only that something is.
    said = BufferingHandler(capacity=1000)
    said.setLevel(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(said)
    try:
        config = load_config(str(file), site_url=site_url)
    except Abort as error:
        causes = "\n".join(f"{file}: {record.getMessage()}" for record in said.buffer)
        misshapen = "Invalid Plugins configuration" in causes
        raise click.ClickException(_LAYOUT if misshapen else causes) from error
    finally:
        logging.getLogger("mkdocs").removeHandler(said)
    for record in said.buffer:
        click.echo(f"{file}: warning: {record.getMessage()}", err=True)
    plugin = config.plugins.get("compendium")
    if not isinstance(plugin, CompendiumPlugin):
        raise click.ClickException(_LAYOUT)
    _warn_of_unheeded(config)
    return plugin.settings(config, gm=gm)
