"""systemd's own opinion of the units, and the command that is installed beside them."""

import os
import re
import shutil
import subprocess

import pytest

from tests.install.scratch import SYSTEMD, need
from tosstable.install import places

UNITS = sorted(path.name for path in SYSTEMD.iterdir() if path.suffix in (".service", ".path"))
SERVICE = dict(re.findall(r"^(\w+)=(.*)$", (SYSTEMD / places.SERVICE).read_text(), re.MULTILINE))


def complaints(root, spoil=lambda text: text):
    """Plain `verify` exits 0 on a misspelt key, so anything that it says counts."""
    need("systemd-analyze")
    folder = root / "etc/systemd/system"
    folder.mkdir(parents=True)
    for target in ("sysinit", "basic", "shutdown", "paths"):
        (folder / f"{target}.target").write_text("[Unit]\nDefaultDependencies=no\n")
    for name in UNITS:
        text = (SYSTEMD / name).read_text()
        (folder / name).write_text(spoil(text))
        for program in re.findall(r"^Exec\w+=/(\S+)", text, re.MULTILINE):
            (root / program).parent.mkdir(parents=True, exist_ok=True)
            (root / program).touch(0o755)
    command = ["systemd-analyze", "verify", f"--root={root}", "--recursive-errors=no", "--man=no", *UNITS]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr or done.returncode


def test_systemd_accepts_every_unit(tmp_path):
    assert not complaints(tmp_path)


def test_systemd_would_notice_a_misspelt_key(tmp_path):
    assert "WatchdogSecs" in complaints(tmp_path, lambda text: text.replace("WatchdogSec", "WatchdogSecs"))


def test_the_service_is_hardened():
    need("systemd-analyze")
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=30", SYSTEMD / places.SERVICE]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_hardening_leaves_the_hardware_usable():
    hiding = {"PrivateDevices", "DeviceAllow", "DevicePolicy", "ProtectClock", "ProcSubset", "PrivateUsers"}
    assert not hiding & set(SERVICE)
    assert {"AF_UNIX", "AF_NETLINK", "AF_INET"} <= set(SERVICE["RestrictAddressFamilies"].split())
    joined = re.findall(r"^m tosstable (\w+)", (SYSTEMD / "users.conf").read_text(), re.MULTILINE)
    granted = re.findall(r'GROUP="(\w+)"', (SYSTEMD / "60-tosstable.rules").read_text())
    assert set(SERVICE["SupplementaryGroups"].split()) == set(joined) == set(granted)


def test_the_units_and_the_installer_name_the_same_places():
    program = f"{places.CURRENT}/bin/tosstable"
    assert SERVICE["ExecStart"] == f"{program} run --config {places.SETTINGS} --data {places.DATA}"
    assert f"/var/lib/{SERVICE['StateDirectory']}" == places.DATA
    assert all(name in (SYSTEMD / "tosstable.sh").read_text() for name in (program, places.SETTINGS))
    # The one folder in which the table may write its request is the one that is watched.
    request = SERVICE["Environment"].partition("TOSSTABLE_POWER_OFF=")[2]
    assert request.rpartition("/")[0] == SERVICE["WorkingDirectory"] == f"/run/{SERVICE['RuntimeDirectory']}"
    assert f"\nPathExists={request}\n" in (SYSTEMD / places.POWER_OFF).read_text()
    assert SERVICE["Wants"] == places.POWER_OFF


@pytest.fixture
def installed(tmp_path):
    """Runs the installed command among stand-ins that only write down how they were called."""
    log, script = tmp_path / "log", (SYSTEMD / "tosstable.sh").read_text()
    script = script.replace(f"{places.CURRENT}/bin/tosstable", "program").replace(places.DATA, str(tmp_path))
    stand_ins = {
        "id": 'echo "$USER_ID"',
        "systemctl": f'[ "$1" = is-active ] && echo "$STATE" || echo "$1" >> {log}',
        "chown": f"echo chown >> {log}",
        "runuser": f'echo "as $2" >> {log}; shift 3; "$@"',
        "program": f'echo "$*" ${{TOSSTABLE_CONFIG:+installed}} >> {log}; exit 3',
    }
    for name, body in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    def run(*arguments, user=0, state="active"):
        log.write_text("")
        environment = {"PATH": os.fspath(tmp_path), "USER_ID": str(user), "STATE": state}
        done = subprocess.run([shutil.which("sh"), "-c", script, "tosstable", *arguments], env=environment)
        assert done.returncode == 3
        return log.read_text().splitlines()

    return run


def test_a_command_that_needs_the_hardware_pauses_the_table_even_if_it_fails(installed):
    assert installed("doctor") == ["stop", "as tosstable", "doctor installed", "chown", "start"]
    assert installed("flash", state="activating") == ["stop", "flash installed", "chown", "start"]
    assert installed("calibrate", state="inactive") == ["calibrate installed", "chown"]


def test_other_commands_leave_the_table_running(installed):
    assert installed("export", "--json") == ["export --json installed", "chown"]
    assert installed("doctor", "--help") == ["doctor --help"]
    assert installed("simulate") == ["simulate"]
    assert installed("measure", "address") == ["measure address"]
    assert installed("doctor", user=1000) == ["doctor"]
