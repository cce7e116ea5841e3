"""`tosstable bench`: time the camera path on this computer."""

from tosstable.errors import BadInput


def bench() -> None:
    """Time the camera path on this computer, beside the textbook method."""
    raise BadInput("bench is not built yet.")
