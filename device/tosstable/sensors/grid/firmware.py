"""Where the Pico's firmware is kept, and the grids that it can scan."""

from pathlib import Path

import tosstable
from tosstable.config import SensorKind, Settings
from tosstable.errors import BadInput

MOST_LOAD_CELLS = 36
MOST_INFRARED_COLUMNS, MOST_INFRARED_ROWS = 8, 5


def firmware_folder() -> Path:
    package = Path(tosstable.__file__).parent
    bundled = package / "bundled" / "firmware"
    # An editable install bundles nothing: it runs from the checkout.
    return bundled if bundled.is_dir() else package.parent.parent / "firmware"


def check_size(settings: Settings) -> None:
    columns, rows = settings.mat.columns, settings.mat.rows
    if settings.sensor is SensorKind.CAMERA:
        raise BadInput(
            "This is for a grid, but the sensor is the camera. Add --sensor pressure or --sensor ir."
        )
    if settings.sensor is SensorKind.PRESSURE and columns * rows > MOST_LOAD_CELLS:
        raise BadInput(f"The pressure grid has at most {MOST_LOAD_CELLS} tiles, not {columns} x {rows}.")
    if settings.sensor is SensorKind.IR and (columns > MOST_INFRARED_COLUMNS or rows > MOST_INFRARED_ROWS):
        most = f"{MOST_INFRARED_COLUMNS} columns and {MOST_INFRARED_ROWS} rows"
        raise BadInput(f"The infrared grid has at most {most}, not {columns} x {rows}.")
