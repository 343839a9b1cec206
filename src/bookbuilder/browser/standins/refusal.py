"""What a reader is told when the page lacks a part of matplotlib."""

from collections.abc import Callable
from typing import NoReturn


def refuse(deed: str) -> NoReturn:
    raise NotImplementedError(f"This page cannot {deed}. The downloaded notebook can.")


def refusing(deed: str) -> Callable[..., NoReturn]:
    """A function that refuses, whatever it is given."""
    return lambda *args, **kwargs: refuse(deed)


def refusing_all(deed: str) -> Callable[[str], Callable[..., NoReturn]]:
    """A module's `__getattr__`. Any name can be imported, and refuses only when it is called."""

    def member(name: str) -> Callable[..., NoReturn]:
        if name.startswith("_"):  # Python itself probes modules for such names
            raise AttributeError(name)
        return refusing(deed)

    return member
