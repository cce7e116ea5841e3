"""Finding the header among the GPIO chips, as kernels have numbered them."""

import pytest

from tosstable.panel.pi_pins import find_header_chip

SYSTEM = "gpio-brcmstb@107d508500"


class Lgpio:
    """A label of None is a chip that this user may not open."""

    error = PermissionError

    def __init__(self, folder, labels):
        self.labels, self.opened = labels, set()
        for number in labels:
            (folder / f"gpiochip{number}").touch()

    def gpiochip_open(self, number):
        if self.labels[number] is None:
            raise self.error("can not open gpiochip")
        self.opened.add(number << 16)
        return number << 16

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self.labels[handle >> 16]]

    def gpiochip_close(self, handle):
        self.opened.remove(handle)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: SYSTEM, 1: SYSTEM, 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 10: SYSTEM}, 0),
        ({11: SYSTEM, 12: None, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(tmp_path, labels, header):
    lgpio = Lgpio(tmp_path, labels)
    assert find_header_chip(lgpio, tmp_path) == header
    assert not lgpio.opened


def test_another_chips_pins_are_never_taken_for_the_header(tmp_path):
    with pytest.raises(LookupError):
        find_header_chip(Lgpio(tmp_path, {0: SYSTEM, 4: None}), tmp_path)
