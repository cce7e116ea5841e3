"""The unchanged firmware under real MicroPython."""

from itertools import pairwise

import numpy as np
import pytest

from tests.cli.in_process import tosstable
from tests.firmware.bench_pico import CELLS, load_firmware, needs_micropython, powered
from tosstable.errors import Fault
from tosstable.sensors.grid.health import describe_board
from tosstable.sensors.grid.infrared import lattice
from tosstable.sensors.grid.pressure import cells
from tosstable.sensors.grid.protocol import Decoder

pytestmark = needs_micropython


def read_frames(port, count):
    decoder, frames = Decoder(), []
    while len(frames) < count:
        data = port.read(port.in_waiting or 1)
        assert data
        frames += decoder.feed(data)
    return frames[:count]


def test_load_cells_are_read_within_the_chips_rules_while_the_clock_wraps(tmp_path):
    load_firmware(tmp_path, "pressure")
    with powered(tmp_path, cells=CELLS) as port:
        frames = read_frames(port, 30)

    assert describe_board(frames[-1]).startswith("pressure grid, 7 x 5, firmware 1")
    assert cells.unpack(frames[-1])[0].tolist() == CELLS
    assert np.mean([cells.unpack(frame)[1] for frame in frames[-15:]], axis=0).min() > 0.8
    assert frames[-1].seconds_since(frames[-21]) == pytest.approx(2.0, abs=0.01)
    assert not any(later.lost_since(earlier) for earlier, later in pairwise(frames))
    assert (tmp_path / "watchdog").exists()


def test_silent_and_stuck_cells_are_flagged_and_harm_no_others(tmp_path):
    load_firmware(tmp_path, "pressure")
    with powered(tmp_path, cells=CELLS, shorted=[(3, 1), (17, 0)]) as port:
        frame = read_frames(port, 12)[-1]

    assert describe_board(frame).endswith("dead sensors: 2 (D1 D3)")
    assert np.flatnonzero(cells.unpack(frame)[0] != CELLS).tolist() == [3, 17]


@pytest.mark.parametrize("flicker", [100, 120])
def test_lit_minus_dark_cancels_the_rooms_lamps(tmp_path, flicker):
    load_firmware(tmp_path, "ir")
    with powered(tmp_path, flicker=flicker, dead=[50], dazzled=[1000]) as port:
        earlier, frame = read_frames(port, 4)[-2:]

    counts, saturated = lattice.unpack(frame)
    assert np.flatnonzero(np.abs(counts - 100 - np.arange(1680)) > 1).tolist() == [50, 1000]
    assert np.flatnonzero(saturated).tolist() == [1000]
    assert describe_board(frame).endswith("dead sensors: 1 (B1)")
    assert frame.seconds_since(earlier) == pytest.approx(0.2, abs=0.002)


def test_a_crash_is_reported_and_left_to_the_watchdog(tmp_path):
    load_firmware(tmp_path, "ir")
    with powered(tmp_path, crash=1679) as port, pytest.raises(Fault, match=r"Grid crashed.*the ADC hung"):
        read_frames(port, 1)


def test_the_jumper_leaves_the_pico_at_its_prompt_with_no_watchdog(tmp_path):
    load_firmware(tmp_path, "pressure")
    with powered(tmp_path, cells=CELLS, jumper=True) as port:
        assert port.read_until(b">>> ").endswith(b">>> ")
    assert not (tmp_path / "watchdog").exists()


def test_flash_loads_a_new_pico_and_then_replaces_running_firmware(tmp_path):
    flash, settings = tmp_path / "flash", tmp_path / "small.toml"
    flash.mkdir()
    settings.write_text('sensor = "pressure"\n[mat]\ncolumns = 5\nrows = 3\n')
    with powered(flash, cells=CELLS, shorted=[(3, 1)]) as port:
        port.close()
        printed = tosstable("flash", "--sensor", "pressure", "--port", port.name)
        assert "pressure grid, 7 x 5" in printed
        assert "dead sensors: 1 (D1)" in printed
        with port:
            read_frames(port, 15)
        assert (flash / "watchdog").exists()
        assert "pressure grid, 5 x 3" in tosstable("flash", "--config", settings, "--port", port.name)
