"""What the sensor needs of either grid."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tosstable.messages.observation import Observation
from tosstable.sensors.grid.protocol import Frame

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Reader(Protocol):
    """Turns a calibrated grid's frames into observations, with no I/O."""

    def take(self, frame: Frame) -> Observation: ...

    def interrupt(self) -> None:
        """Frames were missed, for who knows how long."""

    def memory(self) -> bytes:
        """What `recall` needs in order to carry on after a power cut."""

    def recall(self, last: Observation, memory: bytes | None) -> None:
        """A memory that is damaged, or is not of the game in `last`, is ignored."""

    def shades(self) -> Values:
        """The newest frame as rows of brightness, from 0 to 1."""


def is_about(last: Observation, cards: int, coins: int) -> bool:
    """The memory and the journal are written at different moments, so they may be one change apart."""
    return abs(len(last.cards) - cards) + abs(len(last.coins) - coins) <= 1
