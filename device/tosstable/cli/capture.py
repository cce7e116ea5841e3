from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from tosstable.cli.grid_options import GridOption, PortOption, grid_settings
from tosstable.cli.options import ConfigOption, DataOption
from tosstable.cli.output_file import write_output
from tosstable.config_file import data_folder
from tosstable.errors import Fault
from tosstable.sensors.grid.calibration import load_calibration
from tosstable.sensors.grid.link import Link
from tosstable.sensors.grid.protocol import FRAMES_PER_SECOND
from tosstable.sensors.grid.recording import MAX_SECONDS, encode_recording
from tosstable.sensors.grid.sensor import check_grid


def capture(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    seconds: Annotated[int, typer.Option(min=1, max=MAX_SECONDS, help="Ctrl-C ends it sooner.")] = 60,
    sensor: GridOption = None,
    port: PortOption = None,
    config: ConfigOption = None,
    data: DataOption = None,
) -> None:
    """Record a grid's raw frames, to send with a fault report. Start with the table empty."""
    settings = grid_settings(config, sensor, port)
    with closing(Link(settings.grid.port)) as link:
        frames = link.read()
        check_grid(frames[0], settings)
        calibration = None
        with suppress(Fault):
            calibration = load_calibration(data_folder(settings, data), frames[0])
        write_output(file, encode_recording(settings, calibration, frames))
        print(f"Recording for {seconds} s.", flush=True)
        try:
            with suppress(KeyboardInterrupt):
                while len(frames) < seconds * FRAMES_PER_SECOND[settings.sensor]:
                    frames += link.read()
        finally:
            write_output(file, encode_recording(settings, calibration, frames))
            print(f"Wrote {len(frames)} frames to {file}.")
