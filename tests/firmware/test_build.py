"""The firmware compiles for the RP2040, and its PIO program obeys the HX711."""

import runpy
import sys
from collections import deque
from types import SimpleNamespace
from unittest.mock import MagicMock

import adafruit_pioasm
import mpy_cross
import pioemu
import pytest

from tests.firmware.fakes.chips import Hx711
from tests.firmware.fakes.pio_source import collect
from tosstable.sensors.grid import firmware

FILES = sorted(firmware.firmware_folder().glob("*.py"))
CLOCK, DATA = 6, 10


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_it_compiles(file, tmp_path):
    compiled = tmp_path / "out.mpy"
    assert mpy_cross.run("-march=armv6m", "-o", str(compiled), str(file)).wait() == 0
    assert compiled.read_bytes().startswith(b"M\x06")


@pytest.fixture
def state_machine(monkeypatch):
    """The opcodes and the frequency that the firmware gives a state machine."""
    rp2 = MagicMock(asm_pio=lambda **_: collect)
    monkeypatch.setitem(sys.modules, "rp2", rp2)
    monkeypatch.setitem(sys.modules, "machine", MagicMock())
    names = {}
    exec((firmware.firmware_folder() / "hx711.py").read_text(), names)
    names["Bank"](0, CLOCK, DATA)
    (_, (program, labels)), options = rp2.StateMachine.call_args
    lines = [".side_set 1"]
    for at, step in enumerate(program):
        lines += [f"{name}:" for name, place in labels.items() if place == at]
        lines.append(f"{step.name} {' '.join(map(str, step.operands))} side {step.level} [{step.delay}]")
    return SimpleNamespace(opcodes=list(adafruit_pioasm.assemble("\n".join(lines))), hertz=options["freq"])


@pytest.mark.parametrize("value", [0, 0xFFFFFF, 0x800000, 0x5A3C69])
def test_the_pio_program_reads_a_chip_in_an_emulator(state_machine, value):
    chip, microseconds = Hx711(value, interval=100_000), 1e6 / state_machine.hertz

    def data(cycle: int) -> int:
        return chip.data(cycle * microseconds)

    steps = pioemu.emulate(
        state_machine.opcodes,
        stop_when=lambda _, state: state.clock > 400,
        initial_state=pioemu.State(transmit_fifo=deque([0])),
        input_source=data,
        shift_isr_right=False,
        side_set_base=CLOCK,
        side_set_count=1,
    )
    for before, after in steps:
        chip.clock(after.pin_values >> CLOCK & 1, before.clock * microseconds)

    assert list(after.receive_fifo) == [value << 1 | 1]
    assert not chip.reading
    assert not after.pin_values >> CLOCK & 1


@pytest.mark.parametrize(("edges", "complaint"), [([0, 61], "was 1 for 61"), (range(0, 260, 5), "not ready")])
def test_the_fake_chip_refuses_a_long_pulse_and_a_26th(edges, complaint):
    chip = Hx711(0, interval=100_000)
    levels = [(1 - number % 2, moment) for number, moment in enumerate(edges)]
    with pytest.raises(RuntimeError, match=complaint):
        [chip.clock(*level) for level in levels]


def test_the_host_knows_how_large_a_grid_the_pins_allow():
    pins = runpy.run_path(str(firmware.firmware_folder() / "pins.py"))
    assert pins["CELLS_PER_BANK"] * len(pins["CLOCKS"]) == firmware.MOST_LOAD_CELLS
    assert len(pins["ROW_ENABLES"]) == firmware.MOST_INFRARED_ROWS
    assert 2 ** len(pins["COLUMN"]) == firmware.MOST_INFRARED_COLUMNS
