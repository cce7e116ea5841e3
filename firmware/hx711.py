"""Clocks one HX711 with PIO. An interrupt can stretch a pulse made in Python until the chip powers down."""

import rp2
from machine import Pin

_CYCLES_PER_SECOND = 1_000_000


# 25 pulses, 5 us high and 5 us low: 24 bits of channel A at gain 128, then one that must read high.
@rp2.asm_pio(sideset_init=rp2.PIO.OUT_LOW, in_shiftdir=rp2.PIO.SHIFT_LEFT)
def _pulses():
    pull(block).side(0)
    set(x, 24).side(0)
    label("bit")
    nop().side(1)[3]
    in_(pins, 1).side(1)
    jmp(x_dec, "bit").side(0)[4]
    push(block).side(0)


class Bank:
    """The clock and data lines that one pair of multiplexers shares among twelve chips."""

    def __init__(self, number, clock_pin, data_pin):
        data = Pin(data_pin, Pin.IN)
        self.busy = data.value
        self._machine = rp2.StateMachine(
            number, _pulses, freq=_CYCLES_PER_SECOND, sideset_base=Pin(clock_pin), in_base=data
        )
        self._machine.active(1)

    def read(self):
        """The addressed chip's 24 bits, or None if its data line stayed low. The clock is low on return."""
        self._machine.put(0)
        word = self._machine.get()
        return word >> 1 if word & 1 else None
