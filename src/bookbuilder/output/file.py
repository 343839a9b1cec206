"""Write one file, over nothing but what we wrote ourselves."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from bookbuilder.digests import digest_of
from bookbuilder.output.site import InTheWay


def write_own_file(path: Path, content: bytes) -> None:
    with suppress(OSError):  # then the next attempt to replace it is refused, which is safe
        receipt = _receipt(sha256(content).hexdigest())
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()
    with TemporaryDirectory(dir=path.parent, prefix=".building-") as scratch:
        whole = Path(scratch, path.name)
        whole.write_bytes(content)
        refuse_others_file(path)
        whole.replace(path)


def refuse_others_file(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if path.is_symlink() or not path.is_file() or not _receipt(digest_of(path)).exists():
        raise InTheWay(f"this command did not write {path}, or it has been changed since")


def _receipt(digest: str) -> Path:
    """An empty file, which says that we once wrote these very bytes."""
    return user_cache_path("bookbuilder") / "written" / digest
