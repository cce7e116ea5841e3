"""Through the whole table, with the real drivers."""

from random import Random

import pytest

from tosstable.messages.buttons import Button, Press
from tosstable.messages.snapshot import Step


@pytest.mark.parametrize("mains_hz", [50, 60])
def test_a_spike_in_every_cycle_of_the_mains_presses_nothing(booth, mains_hz):
    random, pins, before = Random(mains_hz), booth.hardware.pins, booth.snapshot.revision
    for _ in range(100):
        pins.spike(random.choice(list(Button)), random.uniform(0.001, 0.008))
        booth.wait(1 / mains_hz - 0.004)
    assert booth.snapshot.revision == before


def test_a_contact_that_chatters_while_it_is_held_is_one_flip(booth):
    pins = booth.hardware.pins
    pins.move(Button.FLIP, down=True)
    for gap in range(1, 20):
        pins.move(Button.FLIP, down=False, after=0.1 * gap)
        pins.move(Button.FLIP, down=True, after=0.1 * gap + 0.004)
    booth.wait(2.2)
    assert booth.snapshot.flip.serial == 1


def test_any_presses_in_the_operators_menu_leave_a_way_out(second_game):
    booth, random, topics = second_game, Random(1), set()
    booth.stepped.address = lambda: "http://10.42.0.1:8000/"
    booth.cut_power()
    for _ in range(40):
        if booth.stepped.running is None:  # SHUT DOWN was chosen.
            booth.power_on()
        table = booth.stepped.table
        presses = random.choices([Press.OK, Press.CHANGE, Press.FLIP], [3, 6, 0.3], k=12)
        for press in (Press.MENU, *table.codes.buttons, *presses):
            table.press(Press(press), booth.world.now)
            if table.snapshot.step is not Step.MENU:
                break
            topics.add(table.snapshot.asking.topic)
        table.press(Press.UNDO, booth.world.now)
        assert table.snapshot.step is not Step.MENU
        booth.stepped.skip(31)
    assert topics >= {"code", "menu", "game", "totals", "console"}


def test_an_error_at_any_byte_of_a_frame_or_of_setting_up_is_mended(booth):
    booth.start()
    booth.lay("7D", "C3")
    display = booth.hardware.display
    for cuts in ((0,), (1,), (2,), (129,), (1024,), (500, 0), (500, 1), (500, 500)):
        for cut in cuts:  # The second falls in the set-up that follows the first.
            display.fail_after_bytes = cut
            assert booth.wait_until(lambda: display.fail_after_bytes is None)
        booth.expect(faults=["oled"])
        booth.expect(faults=[], laid=1)
        booth.check_panel()
