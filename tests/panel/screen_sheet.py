"""Draws the OLED's screens from the emulated display's memory.

python -m tests.panel.screen_sheet docs/pictures/screens.png
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from tests.ideal_rig import IdealRig
from tosstable.config import Settings
from tosstable.sim.simulated_booth import SimulatedBooth
from tosstable_scoring.cards import Card
from tosstable_scoring.slots import Slot

COLUMNS, SCALE, GAP = 5, 2, 14


def tour(data):
    """The first screen with each headline, in a game that meets most of them."""
    found = {}
    with SimulatedBooth(Settings(), data, make_rig=IdealRig) as booth:

        def keep():
            screen = booth.snapshot.screen
            if screen.flip_frame in (None, 5):
                found.setdefault(
                    screen.headline.replace("BLACK", "RED"), (screen, booth.hardware.display.image())
                )

        booth.stepped.on_screen = keep
        booth.wait(0.1)
        keep()
        _play(booth)
    return list(found.values())


def _play(booth):
    booth.wait(17)
    booth.hardware.rig.misread["2H"] = {"sure": False, "guesses": (Card.parse("3H"),)}
    booth.start()
    booth.expect(step="lay")
    booth.press("change", "undo")
    booth.expect(asking=None)
    booth.lay("7D", "C2")
    booth.wait(1)
    booth.clear_table()
    booth.expect(step="attract")
    booth.lay_out()
    booth.toss(onto="7D", beside="KH", share=0.51)
    booth.toss(onto="hidden")
    booth.toss(onto="QC")
    booth.expect(thrown=3)
    booth.press("flip", "change")
    booth.lift_coin()
    booth.wait(1)
    booth.wave_hand(3)
    booth.toss(onto="AH")
    booth.put_card(Card.parse("4C"), Slot.parse("G3"))
    booth.wait(1)
    booth.lift_card(Slot.parse("G3"))
    booth.wait(1)
    booth.stepped.skip(61)
    booth.cut_power()
    booth.power_on()
    booth.press("ok")
    booth.unplug("sensor")
    booth.wait(3)
    booth.plug_in("sensor")
    booth.expect(faults=[])
    booth.miss_the_rest()
    booth.press("ok", "flip", "ok", "ok")
    booth.finish()
    booth.press("change", "ok", "flip", "ok")
    booth.wait(22)
    booth.press("menu", *booth.stepped.table.codes.buttons, "change", "ok")


def sheet(images):
    width, height = 128 * SCALE + 2 * GAP, 64 * SCALE + 2 * GAP
    page = Image.new("RGB", (COLUMNS * width, -(-len(images) // COLUMNS) * height), "#2b2f36")
    for index, image in enumerate(images):
        glass = ImageOps.colorize(ImageOps.scale(image.convert("L"), SCALE, 0), "#05070a", "#c8f0ff")
        corner = (index % COLUMNS * width + GAP // 2, index // COLUMNS * height + GAP // 2)
        page.paste(ImageOps.expand(glass, GAP // 2, "#05070a"), corner)
    return page.quantize(4)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sheet([image for _, image in tour(Path(folder))]).save(sys.argv[1], optimize=True)
