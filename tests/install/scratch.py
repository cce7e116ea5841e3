"""A folder that stands for a freshly imaged Pi. pip is slow and needs a network, so .ci/install runs it."""

import shutil
import sys
from pathlib import Path

import pytest

from tosstable.errors import BadInput
from tosstable.install.system import System

BOOT_CONFIG = "dtparam=audio=on\ncamera_auto_detect=1\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
SYSTEMD = Path(__file__).parents[2] / "systemd"


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is missing. On Debian: sudo apt-get install systemd")


def fresh_pi(root):
    for name, text in {"boot/firmware/config.txt": BOOT_CONFIG, "etc/os-release": "ID=debian\n"}.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).write_text(text)
    return root


def contents(root):
    return {
        str(path.relative_to(root)): str(path.readlink()) if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


class Pip:
    """Takes the place of venv and pip. Every other command really runs."""

    def __init__(self, monkeypatch):
        self.installs, self.offline = [], False
        execute = System.execute

        def intercepted(system, command, quietly=False):
            assert not system.live, "No test may change this machine."
            if command[1:3] == ["-m", "venv"]:
                python = Path(command[-1]) / "bin" / "python"
                python.parent.mkdir(parents=True)
                python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
                python.chmod(0o755)
            elif command[1:3] == ["-m", "pip"]:
                if self.offline:
                    raise BadInput("No network.")
                self.installs.append(command)
            elif command[2] == "tosstable.install.probe":
                return _probe(command)
            else:
                return execute(system, command, quietly)
            return ""

        monkeypatch.setattr(System, "execute", intercepted)
        monkeypatch.setattr("os.sync", lambda: None)


def _probe(command):
    """In this process, which has the libraries loaded already."""
    import json

    from tosstable.install.probe import probe

    return json.dumps(probe(Path(command[3]), Path(command[4])))
