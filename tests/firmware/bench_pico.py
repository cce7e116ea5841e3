"""A Pico on a pseudo-terminal: real MicroPython, with fake chips on its pins."""

import json
import os
import shutil
import signal
import subprocess
import tty
from contextlib import contextmanager
from pathlib import Path

import pytest

from tosstable.sensors.grid.firmware import firmware_folder
from tosstable.sensors.grid.link import open_port

FAKES = Path(__file__).parent / "fakes"
CELLS = [(-1) ** cell * (cell * 230_001 + 1) for cell in range(35)]

needs_micropython = pytest.mark.skipif(
    not shutil.which("micropython"),
    reason='MicroPython is missing. Get it with: export PATH="$(.ci/micropython):$PATH"',
)

# As on a Pico, main.py runs if it is there, a prompt follows it, and a reset starts all over again.
_POWER = """
while :; do
    micropython -X heapsize=400K -i -c 'import os
if "main.py" in os.listdir(): import main'
    [ "$(kill -l $?)" = USR1 ] || exit
done 2>/dev/null
"""


def load_firmware(flash, kind, columns=7, rows=5):
    for file in firmware_folder().glob("*.py"):
        shutil.copy(file, flash)
    (flash / "board.json").write_text(
        json.dumps({"version": 1, "kind": kind, "columns": columns, "rows": rows})
    )


@contextmanager
def powered(flash, **bench):
    """Yields the open port. `flash` is the Pico's file system, and fakes/wiring.py reads `bench`."""
    (flash / "bench.json").write_text(json.dumps({"columns": 7} | bench))
    device, host = os.openpty()
    tty.setraw(host)
    port = open_port(os.ttyname(host))
    port.timeout = 30
    environment = os.environ | {"MICROPYPATH": f"{FAKES}:{flash}", "HOME": str(flash)}
    pico = subprocess.Popen(
        ["sh", "-c", _POWER], stdin=device, stdout=device, cwd=flash, env=environment, start_new_session=True
    )
    try:
        yield port
    finally:
        os.killpg(pico.pid, signal.SIGKILL)
        pico.wait()
        port.close()
        os.close(device)
        os.close(host)
