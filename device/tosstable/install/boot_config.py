"""The lines that switch I2C on at 400 kHz. At the default 100 kHz, one OLED frame takes 94 ms."""

import re

_BEGIN, _END = "# Added by tosstable install", "# End of tosstable"
# [all] ends any section for one model that the file may finish in.
_LINES = (_BEGIN, "[all]", "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", _END)
_OURS = re.compile(rf"^{_BEGIN}\r?\n.*?^{_END}\r?$\n?", re.DOTALL | re.MULTILINE)


def with_fast_i2c(text: str) -> str:
    """An owner who has slowed the bus down for a long lead keeps that."""
    if _OURS.search(text):
        return text
    ending = "\r\n" if "\r\n" in text else "\n"
    gap = ending if text and not text.endswith("\n") else ""
    return text + gap + "".join(line + ending for line in _LINES)


def without_fast_i2c(text: str) -> str:
    """Lines that were added below ours must stay under [all]."""
    return _OURS.sub(lambda ours: "[all]\n" if text[ours.end() :].strip() else "", text)
