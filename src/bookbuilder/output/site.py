"""A site is built aside, and takes the old one's place only when it is whole."""

import json
import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import current_thread, main_thread

from bookbuilder.digests import digest_of

MANIFEST = ".built-files"  # what the last build wrote, each with its hash


class InTheWay(Exception):
    """Says which file is someone's own."""


class Staging:
    """`owns_site` allows replacing whatever is there, as MkDocs does for every site."""

    def __init__(self, site: Path, owns_site: bool) -> None:
        self.site, self.owns_site = site, owns_site
        self.folder = site / ".building"  # inside, so that moving needs no room and takes no time
        self.is_first = not site.exists()
        if not owns_site:
            self._refuse_others_files(set())

    def begin(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)  # left by a build that was killed
        self.folder.mkdir(parents=True)

    def publish(self) -> None:
        hashes = {name: digest_of(self.folder / name) for name in _files(self.folder, hidden=True)}
        (self.folder / MANIFEST).write_text(json.dumps(hashes, indent=0), encoding="utf-8")
        old = _files(self.site)
        if not self.owns_site:
            self._refuse_others_files(set(hashes))
        with _uninterrupted():
            for name in set(old) - set(hashes):
                (self.site / name).unlink()
            _remove_empty_folders(self.site)
            for name in [*hashes, MANIFEST]:
                (self.site / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).replace(self.site / name)
            self.discard()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        if self.is_first:
            with suppress(OSError):  # it is not empty
                self.site.rmdir()

    def _refuse_others_files(self, coming: set[str]) -> None:
        try:
            written = dict(json.loads((self.site / MANIFEST).read_bytes()))
        except (OSError, ValueError, TypeError):
            written = {}
        in_place = {name for name in coming if os.path.lexists(self.site / name)}
        for name in sorted({*_files(self.site), *(name for name in in_place if name[0] == ".")}):
            path = self.site / name
            if name not in written or path.is_symlink():
                raise InTheWay(f"no build wrote {path}")
            if digest_of(path) != written[name]:
                raise InTheWay(f"{path} has been changed since it was built")


def _files(folder: Path, hidden: bool = False) -> list[str]:
    """Links count as files. Hidden names at the top, such as .git, are left alone, as by MkDocs."""
    names = []
    for entry in sorted(folder.iterdir()) if folder.is_dir() else []:
        if entry.name.startswith(".") and not hidden:
            continue
        if entry.is_dir() and not entry.is_symlink():
            names += [f"{entry.name}/{name}" for name in _files(entry, hidden=True)]
        else:
            names.append(entry.name)
    return names


def _remove_empty_folders(folder: Path) -> None:
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink() and not entry.name.startswith("."):
            _remove_empty_folders(entry)
            if not any(entry.iterdir()):
                entry.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the few milliseconds in which the site is half old and half new."""
    if current_thread() is not main_thread():  # only that one is ever interrupted
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)
