"""The folders that a wheel carries beside the code."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def checkout() -> Path | None:
    """The clone that this code runs from, if it does."""
    top = _PACKAGE.parent.parent
    return top if _PACKAGE.parent.name == "device" and (top / "pyproject.toml").is_file() else None


def bundled_folder(name: str) -> Path:
    """`firmware` or `systemd`. An editable install bundles nothing, so it uses the clone's."""
    return (checkout() or _PACKAGE / "bundled") / name
