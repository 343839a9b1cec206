"""Results kept on disk, valid only while the code and all of its inputs are unchanged."""

import json
import os
import site
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from bookbuilder.folders import FONTS, PACKAGE
from bookbuilder.running.inputs import fingerprint
from bookbuilder.session.steps import Outcome, Run, Step

# Python, NumPy and the C library read these before a page starts, or where nobody can see it.
SETTINGS = ("PYTHON", "NPY_", "MPL", "LANG", "LC_", "TZ")


def read_entry(path: Path, key: str) -> bytes | None:
    """What `write_entry` stored under the same key, unless it is missing or damaged."""
    try:
        seal, _, content = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return content if seal == _seal(key, content) else None


def write_entry(path: Path, key: str, content: bytes) -> None:
    with suppress(OSError):  # a cache that cannot be written only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(_seal(key, content) + b"\n" + content)
        Path(file.name).replace(path)


def _seal(key: str, content: bytes) -> bytes:
    return sha256(key.encode() + content).hexdigest().encode()


@cache
def toolchain() -> str:
    """A fingerprint of Python, the packages' versions and our runner, as the command found them."""
    extra = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    folders = [*map(Path, [*extra, *site.getsitepackages(), site.getusersitepackages()])]
    packages = [sorted(info.name for info in folder.glob("*.dist-info")) for folder in folders]
    editable = [link.read_bytes() for folder in folders for link in sorted(folder.glob("*.pth"))]
    own = [*PACKAGE.glob("running/*.py"), *PACKAGE.glob("session/*.py"), *FONTS.iterdir()]
    runner = [path.read_bytes() for path in sorted(own)]
    return sha256(ascii((sys.version, folders, packages, editable, runner)).encode()).hexdigest()


class Cache:
    """One entry a page. Make a new one for each build: it looks at each input only once."""

    def __init__(self, folder: Path, root: Path, environment: Mapping[str, str]) -> None:
        self.folder, self.root, self.environment = folder, root, environment
        self.fingerprints: dict[str, str] = {}
        settings = sorted(item for item in environment.items() if item[0].startswith(SETTINGS))
        self.surroundings = ascii((root, settings))

    def load(self, page: str, steps: list[Step]) -> Run | None:
        if (content := read_entry(*self._entry(page, steps))) is None:
            return None
        stored = json.loads(content)
        if any(self._fingerprint(name) != then for name, then in stored["inputs"].items()):
            return None
        return Run([Outcome.from_json(outcome) for outcome in stored["outcomes"]], stored["inputs"])

    def store(self, page: str, steps: list[Step], run: Run) -> None:
        write_entry(*self._entry(page, steps), json.dumps(asdict(run)).encode())

    def _entry(self, page: str, steps: list[Step]) -> tuple[Path, str]:
        name = sha256(ascii(page).encode()).hexdigest()[:24]
        return self.folder / name, toolchain() + self.surroundings + ascii(steps)

    def _fingerprint(self, name: str) -> str:
        if name not in self.fingerprints:
            self.fingerprints[name] = fingerprint(name, self.root, self.environment)
        return self.fingerprints[name]
