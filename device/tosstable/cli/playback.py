from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tosstable.errors import Fault
from tosstable.messages.observation import Observation
from tosstable.sensors.grid.calibration import store_calibration
from tosstable.sensors.grid.health import describe_board
from tosstable.sensors.grid.recording import Recording
from tosstable.sensors.grid.sensor import GridSensor


def playback(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Show what the table makes of a grid's recording."""
    recording = Recording(file)
    frames = recording.frames
    lost = sum(later.lost_since(earlier) for earlier, later in pairwise(frames))
    gaps = [0.0, *(later.seconds_since(earlier) for earlier, later in pairwise(frames))]
    print(describe_board(frames[-1]))
    damage = f"{lost} lost, {gaps.count(None)} restarts, {recording.damaged_bytes} bytes damaged"
    print(f"{len(frames)} frames, {damage}")
    if recording.calibration is None:
        print("The grid was not calibrated, so cards and coins cannot be found.")
        return

    with TemporaryDirectory() as data:
        store_calibration(Path(data), recording.calibration)
        sensor = GridSensor(recording, recording.settings, Path(data))
        now, said = 0.0, ""
        for gap in gaps:
            now += gap or 0.0
            try:
                seen = sensor.poll()
                words = _describe(seen) if seen and seen.still else said
            except Fault as fault:
                words = str(fault)
            if words != said:
                print(f"{now:7.1f} s  {words}")
                said = words


def _describe(seen: Observation) -> str:
    cards = [f"{card.slot}{' (crooked)' * card.crooked}" for card in seen.cards]
    coins = [
        " or ".join(str(call or "miss") for call in (coin.landing.on, *coin.landing.rivals))
        for coin in seen.coins
    ]
    parts = [f"cards: {' '.join(cards) or 'none'}", f"coins: {', '.join(coins) or 'none'}"]
    if seen.litter:
        parts.append(f"litter: {len(set(seen.litter))}")
    if seen.warning:
        parts.append(str(seen.warning))
    return "; ".join(parts)
