"""Keeps the simulator out of a real table's data, where it would end a game and replace the calibration."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tosstable.errors import BadInput

_MARK = "real-table"


def mark_as_real(data: Path) -> None:
    with suppress(OSError):  # A full disk must not stop the table.
        (data / _MARK).touch()


@contextmanager
def folder_to_simulate_in(data: Path | None) -> Iterator[Path]:
    """None: a folder that is thrown away afterwards."""
    if data is None:
        with TemporaryDirectory(prefix="tosstable-") as folder:
            yield Path(folder)
    elif (data / _MARK).exists():
        raise BadInput(
            f"{data} holds a real table's games. Use another folder, or a copy without its {_MARK} file."
        )
    else:
        yield data
