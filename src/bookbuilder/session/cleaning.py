"""Make what code gave fit to stand in a page."""

import re

TERMINAL_CODES = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|(?m:^.*\r(?!$))|[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]"
)


def printable(text: str) -> str:
    """As a terminal would leave it: no colour codes, and no lines that were written over."""
    return TERMINAL_CODES.sub("", text)


def with_own_ids(svg: str, prefix: str) -> str:
    """Matplotlib gives the same ids to every figure."""

    def prefixed(tag: re.Match[str]) -> str:
        return re.sub(r'( id="|href="#|url\(#)', rf"\1{prefix}-", tag[0])

    return re.sub(r"<[^>]*>", prefixed, svg)
