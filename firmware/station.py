"""Sends a frame after each scan, feeds the watchdog, and listens for the host's one command."""

import gc
import select
import sys
from time import ticks_ms

import framing
import machine
import micropython

MAINTENANCE_FLAG = "maintenance"

_MAINTENANCE_COMMAND = b"tosstable maintenance\n"
_WATCHDOG_MS = 4000
# The watchdog cannot be stopped. Until it starts, Ctrl-C still reaches the prompt.
_FRAMES_BEFORE_WATCHDOG = 20
_MOST_INPUT_PER_FRAME = 64


class Station:
    def __init__(self, kind, columns, rows):
        self._framer = framing.Framer(sys.stdout.buffer.write, columns, rows, machine.unique_id())
        self._scanner = __import__({"pressure": "pressure", "ir": "infrared"}[kind]).Scanner(columns, rows)
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._heard = b""
        self._frames_to_watchdog = _FRAMES_BEFORE_WATCHDOG
        self._watchdog = None

    def run(self):
        try:
            while True:
                self.step()
        except Exception as error:
            report = repr(error).encode()[:200]
            self._framer.send(framing.CRASH, ticks_ms(), report, len(report))
            # Left unfed, the watchdog restarts the Pico once the host has had time to read that.
            self._watchdog = machine.WDT(timeout=_WATCHDOG_MS)
        finally:
            micropython.kbd_intr(3)

    def step(self):
        scanner = self._scanner
        payload = scanner.scan()
        self._framer.send(scanner.kind, ticks_ms(), payload, scanner.size)
        self._feed_watchdog()
        self._listen()
        gc.collect()  # Now, so that it never falls in the middle of a scan.

    def _feed_watchdog(self):
        if self._watchdog:
            self._watchdog.feed()
        elif self._frames_to_watchdog:
            self._frames_to_watchdog -= 1
        else:
            micropython.kbd_intr(-1)
            self._watchdog = machine.WDT(timeout=_WATCHDOG_MS)

    def _listen(self):
        for _ in range(_MOST_INPUT_PER_FRAME):
            if not self._input.poll(0):
                return
            self._heard = (self._heard + sys.stdin.buffer.read(1))[-len(_MAINTENANCE_COMMAND) :]
            if self._heard == _MAINTENANCE_COMMAND:
                open(MAINTENANCE_FLAG, "w").close()
                machine.reset()
