"""What the Pico itself says about its board."""

import numpy as np

from tosstable.config import SensorKind
from tosstable.sensors.grid.infrared.lattice import never_lit
from tosstable.sensors.grid.pressure.cells import unpack
from tosstable.sensors.grid.protocol import SENSORS_PER_SLOT, Frame
from tosstable_scoring.slots import Grid

_MOST_NAMED = 8


def describe_board(frame: Frame) -> str:
    """One line: kind, size, firmware, and the slots in which the firmware has flagged sensors."""
    flagged = np.flatnonzero(unpack(frame)[2] if frame.kind is SensorKind.PRESSURE else never_lit(frame))
    slots = Grid(frame.columns, frame.rows).slots
    names = [str(slots[number]) for number in np.unique(flagged // SENSORS_PER_SLOT[frame.kind])]
    where = f" ({' '.join(names)})" if 0 < len(names) <= _MOST_NAMED else ""
    board = (
        f"{frame.kind} grid, {frame.columns} x {frame.rows}, firmware {frame.firmware}, Pico {frame.board}"
    )
    return f"{board}, dead sensors: {len(flagged)}{where}"
