import logging
import signal
from typing import Annotated

import typer

from tosstable.app import App
from tosstable.cli.options import ConfigOption, DataOption, SensorOption, chosen_settings
from tosstable.config_file import data_folder
from tosstable.panel.oled import open_pi_bus
from tosstable.panel.panel import Panel
from tosstable.panel.pi_pins import open_pi_pins
from tosstable.play.store.journal import Journal
from tosstable.sensors.feed import open_sensor


def run(
    sensor: SensorOption = None,
    config: ConfigOption = None,
    data: DataOption = None,
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="pi, a USB webcam's number, a video, or a folder of frames."),
    ] = None,
) -> None:
    """Run the real table."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    settings = chosen_settings(config, sensor)
    if camera is not None:
        settings = settings.model_copy(
            update={"camera": settings.camera.model_copy(update={"source": camera})}
        )
    folder = data_folder(settings, data)
    opened = open_sensor(settings, folder)
    panel = Panel(settings.panel, open_pi_pins(), open_pi_bus)
    app = App(settings, Journal(folder), opened, panel)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: app.stop())
    print(f"The table is running, and stores its games in {folder}.")
    print(f"Operator's menu: hold OK and CHANGE, then press {app.table.codes.buttons_spelt}.", flush=True)
    app.run()
