"""Have MkDocs build aside, because it empties the site's folder before it knows of any fault."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import CountHandler

from bookbuilder.output.site import Staging

LOGGER = logging.getLogger("mkdocs")


class Destination:
    def __init__(self, config: MkDocsConfig, owns_site: bool) -> None:
        self.config = config
        self.staging = Staging(Path(config.site_dir), owns_site)
        self.staging.begin()
        config.site_dir = str(self.staging.folder)
        # With --strict, MkDocs fails on its warnings only after the last of a plugin's events.
        self.warnings = CountHandler(level=logging.WARNING)
        LOGGER.addHandler(self.warnings)

    def publish(self) -> None:
        if not (self.config.strict and self.warnings.get_counts()):
            self.staging.publish()
        self.close()

    def close(self) -> None:
        LOGGER.removeHandler(self.warnings)
        self.config.site_dir = str(self.staging.site)
        self.staging.discard()
