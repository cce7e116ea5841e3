"""Writes a command's output file, whole or not at all."""

import os
from pathlib import Path

from tosstable.errors import BadInput


def write_output(path: Path, content: bytes) -> None:
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise BadInput(f"Cannot write {path}: it is a folder or a device. Name a file.")
    partial = target.with_name(f".tosstable-{os.getpid()}.part")
    try:
        try:
            partial.write_bytes(content)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except FileNotFoundError as error:
        raise BadInput(f"Cannot write {path}: the folder {path.parent} does not exist.") from error
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
