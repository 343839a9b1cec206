"""Tell whether a file's content has changed."""

from hashlib import file_digest
from pathlib import Path


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
