"""The Pi's GPIO header."""

import os
from typing import Any

from tosstable.errors import Fault


def open_pi_pins() -> Any:
    """lgpio, the only factory that suits a Pi 5, unless gpiozero's own variable names another."""
    from gpiozero import Device

    # Left to itself, gpiozero falls back with a mere warning to factories that do not work.
    os.environ.setdefault("GPIOZERO_PIN_FACTORY", "lgpio")
    try:
        Device.ensure_pin_factory()
    except Exception as error:  # lgpio's errors share no base class but this.
        raise Fault(
            "No GPIO pins",
            f"They could not be opened ({error}).",
            "On a Pi, install python3-lgpio and join the gpio group. Elsewhere, try `tosstable demo`.",
        ) from error
    return Device.pin_factory
