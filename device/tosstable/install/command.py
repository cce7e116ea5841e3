"""The installer's options, and its checks of the machine before anything is changed."""

import argparse
import os
import platform
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from tosstable.errors import BadInput
from tosstable.install import places
from tosstable.install.steps import Wishes, install, uninstall
from tosstable.install.system import System

RELEASES = ("bookworm", "trixie")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See `tosstable install --help`.")


def install_from_arguments(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    hotspot = False if options.no_hotspot else (True if options.hotspot else None)
    wishes = Wishes(options.source, options.sensor, hotspot, options.hotspot or "", options.kiosk)
    if options.uninstall and wishes != Wishes():
        raise BadInput("--uninstall takes only --dry-run and --root. To drop one part, use --no-kiosk or so.")
    system = System(options.root, options.dry_run)
    if obstacle := find_obstacle(system, wishes):
        if not (system.dry_run and system.live):
            raise BadInput(obstacle)
        print(f"A real run would stop here: {obstacle}\n")
    # Under an owner's stricter umask, the table's user could not read its own program.
    umask = os.umask(0o022)
    try:
        uninstall(system) if options.uninstall else install(system, wishes)
    finally:
        os.umask(umask)


def find_obstacle(system: System, wishes: Wishes) -> str | None:
    if not system.live:
        return None if system.root.is_dir() else f"--root {system.root} is not a folder."
    is_pi = (system.read("/proc/device-tree/model") or "").startswith("Raspberry Pi")
    if not is_pi or system.read(places.BOOT_CONFIG) is None:
        return "This is not a Raspberry Pi with Raspberry Pi OS. `tosstable demo` plays without one."
    named = re.search(r'^VERSION_CODENAME="?(\w+)', system.read("/etc/os-release") or "", re.MULTILINE)
    if not named or named[1] not in RELEASES:
        return f"The table needs Raspberry Pi OS Bookworm or Trixie, not {named[1] if named else 'this one'}."
    # 32-bit Raspberry Pi OS runs on a 64-bit kernel too.
    if platform.machine() != "aarch64" or sys.maxsize < 2**32:
        return "The table needs the 64-bit Raspberry Pi OS."
    if wishes.kiosk and system.path(f"{places.UNITS}/display-manager.service").exists():
        return "The kiosk needs the screen to itself. Use Raspberry Pi OS Lite, or disable the desktop."
    return None if os.geteuid() == 0 else "Installing needs root. Run it again with sudo."


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tosstable install",
        description="Set this Raspberry Pi up as a table, or upgrade it. Games and settings are kept.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--sensor", choices=("camera", "pressure", "ir"), help="what finds the coins (at first: camera)")
    hotspot = parser.add_mutually_exclusive_group().add_argument
    hotspot("--hotspot", metavar="COUNTRY", type=_country, help="make its own Wi-Fi, in a country such as US")
    hotspot("--no-hotspot", action="store_true", help="join other Wi-Fi networks again")
    add("--kiosk", action=argparse.BooleanOptionalAction, help="show the scoreboard on the HDMI screen")
    add("--source", metavar="PATH", type=Path, help="a clone or a wheel to install (default: this one)")
    add("--uninstall", action="store_true", help="remove it all, but for the games and the settings")
    add("--dry-run", action="store_true", help="print each step, and change nothing")
    add("--root", metavar="DIR", type=_root, default=Path("/"), help="install into a folder; start nothing")
    return parser


def _country(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2}", text):
        raise argparse.ArgumentTypeError(f"{text!r:.40} is not a country's two letters, such as US or GB")
    return "GB" if text.upper() == "UK" else text.upper()


def _root(text: str) -> Path:
    """An unset variable in a script must not mean the current folder."""
    if not text:
        raise argparse.ArgumentTypeError("name a folder")
    return Path(text)
