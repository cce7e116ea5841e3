"""A grid's small files in the data folder."""

import os
from pathlib import Path

_MAX_BYTES = 1_000_000


def read_file(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(_MAX_BYTES)
    except OSError:
        return None


def replace_file(path: Path, content: bytes, durable: bool) -> None:
    """A full disk leaves the old file whole. So does a power cut, if `durable`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    try:
        with partial.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
