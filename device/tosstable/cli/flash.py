from tosstable.cli.grid_options import GridOption, PortOption, grid_settings
from tosstable.cli.options import ConfigOption
from tosstable.sensors.grid.flashing import flash_pico
from tosstable.sensors.grid.health import describe_board
from tosstable.sensors.grid.sensor import check_grid


def flash(sensor: GridOption = None, port: PortOption = None, config: ConfigOption = None) -> None:
    """Load a grid's firmware onto a Pico that runs MicroPython. It replaces the Pico's main.py."""
    settings = grid_settings(config, sensor, port)
    frame = flash_pico(settings)
    check_grid(frame, settings)
    print(f"Flashed and running: {describe_board(frame)}.")
