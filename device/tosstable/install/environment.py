"""The table's Python environment. A new one is built beside the one in use, which it replaces only whole."""

import hashlib
import json
import os
import sys
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tosstable.bundled_files import checkout
from tosstable.errors import BadInput
from tosstable.install.places import CURRENT, PROGRAM
from tosstable.install.system import System

_SHIPPED = ("device", "scoring", "firmware", "systemd")
_VERSIONS = """
import importlib.metadata, sys
print(*sys.version_info[:2], sep=".")
print(*[found.version for found in importlib.metadata.distributions(name="numpy")][:1])
"""


def find_source(system: System, chosen: Path | None) -> Path | None:
    """A clone or a wheel. None: this is the installed table itself, which stays as it is."""
    if chosen is None and Path(sys.prefix).resolve() == system.path(CURRENT).resolve():
        return None
    source = chosen or checkout() or _installed_from()
    if source is None:
        raise BadInput("There is nothing to install from. Name a clone or a wheel with --source.")
    if not (source / "device" / "tosstable").is_dir() and not (source.suffix == ".whl" and source.is_file()):
        raise BadInput(f"{source} is neither a clone of tosstable nor a wheel. Name one with --source.")
    return source.resolve()


def build_environment(system: System, source: Path) -> str:
    """Its folder, which is named for all that went into it, so the same release is never built twice."""
    # apt's picamera2 and lgpio are built for the system's own Python, and break under another numpy.
    python = "/usr/bin/python3" if system.live and not system.dry_run else sys.executable
    versions = system.execute([python, "-I", "-c", _VERSIONS], quietly=True).split()
    folder = f"{PROGRAM}/env-{_fingerprint(source, versions)}"
    if system.path(f"{folder}/complete").exists():
        return folder
    system.remove(folder)
    try:
        system.run(python, "-m", "venv", "--system-site-packages", system.path(folder))
        pip = (system.path(f"{folder}/bin/python"), "-m", "pip", "--disable-pip-version-check")
        system.run(
            *pip, "install", "--quiet", "--prefer-binary", source, *(f"numpy=={v}" for v in versions[1:])
        )
    except BaseException:
        system.remove(folder)
        raise
    if not system.dry_run:
        os.sync()  # Or a power cut could leave it marked complete, with empty files in it.
    system.write(f"{folder}/complete", "")
    return folder


def switch_to(system: System, folder: str) -> None:
    system.link(CURRENT, Path(folder).name)


def remove_others(system: System, folder: str) -> None:
    """The one that is running this stays until the next time."""
    for other in sorted(system.path(PROGRAM).glob("env-*")):
        if other != system.path(folder) and other != Path(sys.prefix).resolve():
            system.remove(f"{PROGRAM}/{other.name}")


def _installed_from() -> Path | None:
    """pip notes the path that it was given. The name alone would fetch some stranger's package."""
    try:
        noted = metadata.distribution("tosstable").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return None
    address = urlsplit(json.loads(noted)["url"] if noted else "")
    return Path(unquote(address.path)) if address.scheme == "file" else None


def _fingerprint(source: Path, versions: list[str]) -> str:
    files = [source]
    if source.is_dir():
        inside = sorted(path for name in _SHIPPED for path in (source / name).rglob("*") if path.is_file())
        files = [source / "pyproject.toml", *(path for path in inside if "__pycache__" not in path.parts)]
    digest = hashlib.sha256(" ".join(versions).encode())
    for path in files:
        digest.update(bytes(path.relative_to(source)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
