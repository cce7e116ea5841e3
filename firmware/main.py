"""Runs at power-on. `tosstable flash` writes board.json, which says which grid this Pico scans."""

import json
import os

import pins
from machine import Pin
from station import MAINTENANCE_FLAG, Station


def _wants_maintenance():
    jumper = Pin(pins.MAINTENANCE, Pin.IN, Pin.PULL_UP)
    try:
        os.remove(MAINTENANCE_FLAG)  # It holds for one boot.
    except OSError:
        return not jumper.value()
    return True


if _wants_maintenance():
    print("tosstable: maintenance boot")
else:
    with open("board.json") as file:
        board = json.load(file)
    Station(board["kind"], board["columns"], board["rows"]).run()
