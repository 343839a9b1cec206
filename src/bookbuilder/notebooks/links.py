"""Point a downloaded notebook's links back at the site."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import unquote, urljoin

TARGET = re.compile(r"(?P<path>[^?#]*)(?P<rest>.*)", re.DOTALL)
ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|/")


@dataclass(frozen=True)
class Links:
    """`page` is the lesson's path among the site's sources, which `urls` maps to addresses."""

    page: str
    urls: dict[str, str]
    site_url: str | None

    def address(self, target: str) -> str:
        """Without the site's address, it is relative to the notebook's place in the site."""
        if not target or ELSEWHERE.match(target):
            return target
        path, rest = TARGET.findall(target)[0]
        source = _beside(self.page, unquote(path)) if path else self.page
        # Raw HTML may also name a page by its address, as a browser would follow it.
        url = self.urls.get(source, _beside(self.urls[self.page], path))
        if self.site_url:
            return urljoin(self.site_url, url) + rest
        return "../" * self.page.count("/") + url + rest


def _beside(file: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
    return joined + "/" if path.endswith("/") else joined
