"""A file of raw frames, with all that is needed to read them on another computer.

One line of JSON comes first. The frames follow, byte for byte as the Pico sent them.
"""

from collections import deque
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from tosstable.config import Section, Settings
from tosstable.errors import BadInput, Fault, RecordingEnded
from tosstable.sensors.grid.calibration import Calibration
from tosstable.sensors.grid.protocol import Decoder, Frame

MAX_SECONDS = 1800
MAX_BYTES = 40_000_000

_OPENING = b'{"format":"tosstable-grid"'
_CHUNK = 1 << 16


class _Header(Section):
    format: Literal["tosstable-grid"]
    version: Literal[1]
    settings: Settings
    calibration: Calibration | None


def encode_recording(settings: Settings, calibration: Calibration | None, frames: list[Frame]) -> bytes:
    # The other settings may hold paths or secrets, and a builder sends this file to strangers.
    grid = settings.grid.model_copy(update={"port": "auto"})
    shared = Settings(sensor=settings.sensor, mat=settings.mat, coins=settings.coins, grid=grid)
    header = _Header(format="tosstable-grid", version=1, settings=shared, calibration=calibration)
    line = header.model_dump_json(exclude={"settings": set(Settings.model_fields) - shared.model_fields_set})
    return b"".join([line.encode(), b"\n", *(frame.raw for frame in frames)])


class Recording:
    """A `FrameSource` that gives one frame a read. A file that was cut short plays as far as it goes."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if not content.startswith(_OPENING):
            raise BadInput(f"{path} is not a recording of a grid. `tosstable capture` makes one.")
        if len(content) > MAX_BYTES:
            raise BadInput(f"{path} is over {MAX_BYTES // 1_000_000} MB, too large to be a recording.")
        line, _, stream = content.partition(b"\n")
        decoder = Decoder()
        try:
            header = _Header.model_validate_json(line)
            self.frames = [
                frame
                for at in range(0, len(stream), _CHUNK)
                for frame in decoder.feed(stream[at : at + _CHUNK])
            ]
        except (ValidationError, Fault) as error:
            raise BadInput(f"{path} is damaged, or from a newer version of tosstable.") from error
        if not self.frames:
            raise BadInput(f"{path} holds no intact frame.")
        self.settings, self.calibration = header.settings, header.calibration
        self.damaged_bytes = len(stream) - sum(len(frame.raw) for frame in self.frames)
        self._unread = deque(self.frames)

    def read(self) -> list[Frame]:
        if not self._unread:
            raise RecordingEnded("Recording ended", "It has no more frames.", "Play it again.")
        return [self._unread.popleft()]

    def close(self) -> None:
        """The file was closed once it had been read."""
