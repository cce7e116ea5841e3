"""Shows the emulated display's memory in a terminal, two pixels to a character."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image
from rich.console import Console
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from tosstable.sim.simulated_booth import SimulatedBooth

_BRAILLE_DOTS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])


def as_text(image: Image.Image, wide: bool) -> str:
    """Half blocks need 128 columns. Braille fits the same pixels in 64."""
    lit = np.asarray(image).astype(int)
    if wide:
        return "\n".join("".join(" ▀▄█"[cell] for cell in row) for row in lit[::2] + 2 * lit[1::2])
    cells = np.einsum("ydxa,da->yx", lit.reshape(-1, 4, lit.shape[1] // 2, 2), _BRAILLE_DOTS)
    return "\n".join("".join(chr(0x2800 + cell) for cell in row) for row in cells)


@contextmanager
def show_in_terminal(booth: SimulatedBooth) -> Iterator[None]:
    """In a terminal the game slows to playing speed. Into a file, each new headline is printed at once."""
    console, display = Console(), booth.hardware.display
    lag, headline = time.monotonic() - booth.world.now, ""

    def frame() -> Panel:
        text = Text(
            as_text(display.image(), console.width >= 132 and console.height >= 36), style="bright_cyan"
        )
        return Panel(text, title="The table's OLED (simulated)", expand=False)

    def animate() -> None:
        time.sleep(max(0.0, booth.world.now + lag - time.monotonic()))
        live.update(frame(), refresh=True)

    def print_if_new() -> None:
        nonlocal headline
        if headline != (headline := booth.snapshot.screen.headline):
            console.print(frame())

    booth.stepped.on_screen = animate if console.is_terminal else print_if_new
    try:
        with Live(console=console, auto_refresh=False) as live:
            yield
    finally:
        booth.stepped.on_screen = None
