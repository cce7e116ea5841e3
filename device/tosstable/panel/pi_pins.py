"""The Pi's GPIO header."""

import os
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tosstable.errors import Fault

_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_pi_pins() -> Any:
    """lgpio, the only factory that suits a Pi 5, unless gpiozero's own variable names another."""
    from gpiozero import Device

    try:
        if "GPIOZERO_PIN_FACTORY" in os.environ:
            Device.ensure_pin_factory()
            return Device.pin_factory
        # Importing lgpio leaves a pipe in the working directory, and fails if it cannot.
        with TemporaryDirectory() as scratch, chdir(scratch):
            import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=find_header_chip(lgpio))
    except Exception as error:  # lgpio's errors share no base class but this.
        raise Fault(
            "No GPIO pins",
            f"They could not be opened ({error}).",
            "On a Pi, install python3-lgpio and join the gpio group. Elsewhere, try `tosstable demo`.",
        ) from error


def find_header_chip(lgpio: Any, devices: Path = Path("/dev")) -> int:
    """By its label. gpiozero tries only 4 and 0, and some kernels give a Pi 5's header the number 15."""
    for device in devices.glob("gpiochip[0-9]*"):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        *_, label = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if label in _HEADER_LABELS:
            return number
    raise LookupError("no chip that this user may open is a Pi's header")


def claim(device: Callable[..., Any], pin: int, pins: Any, **options: Any) -> Any:
    """A gpiozero device. A pin that another program or an overlay holds raises a `Fault` that names it."""
    try:
        return device(pin, pin_factory=pins, **options)
    except Exception as error:  # As above.
        remedy = "Stop the table or whatever else uses it, or choose another under [panel] in the settings."
        raise Fault(f"GPIO {pin} is not free", f"It could not be claimed ({error}).", remedy) from error
