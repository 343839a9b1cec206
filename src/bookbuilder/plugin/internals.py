"""Every use of a private part of MkDocs or Material. The preview tests exercise each."""

import click
from jinja2 import Environment
from mkdocs.commands.build import _build_page, _populate_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page


def render_page(page: Page, config: MkDocsConfig, files: Files) -> None:
    _populate_page(page, config, files)


def write_page(
    page: Page, config: MkDocsConfig, files: Files, nav: Navigation, env: Environment
) -> None:
    """Write one page again, in place of its old self in the search index too."""
    for plugin in config.plugins.values():
        if entries := getattr(getattr(plugin, "search_index", None), "entries", None):
            entries[:] = [e for e in entries if e["location"].partition("#")[0] != page.url]
    _build_page(page, config, files.documentation_pages(), nav, env)


def reloads() -> bool:
    """False under `mkdocs serve --no-livereload`, of which no event tells a plugin."""
    command = click.get_current_context(silent=True)
    return command is None or command.params.get("livereload") is not False
