"""A page to draw on, through schemdraw. x runs right and y down, in units of half an inch."""

import re
from collections.abc import Sequence
from typing import Any

import schemdraw
from schemdraw.elements import Element
from schemdraw.segments import Segment, SegmentCircle, SegmentPoly, SegmentText

Point = tuple[float, float]

INK, GREY, PALE = "#1d2530", "#6b7683", "#eef2f6"
RED, BLUE, GREEN, AMBER, VIOLET = "#c62828", "#1565c0", "#1e6946", "#c77700", "#7b3fa0"
CHIP, WOOD = "#fff8e1", "#f3e3c3"
NOT_BUILT = "This design has not been built or tested. Check it against the parts that you buy."

_FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
_MARGIN = 0.8

schemdraw.svgconfig.text = "text"  # Its default depends on which other packages are installed.


class Sheet:
    def __init__(self, title: str, subtitle: str, width: float) -> None:
        self.width = width
        self._shapes = Element()
        self._symbols: list[Element] = []
        self.text((0, -1.7), title, 22)
        self.text((0, -0.95), subtitle, 12, colour=GREY)
        self.line((0, -0.5), (width, -0.5), colour=GREY, width=0.6)

    def line(self, *points: Point, colour: str = INK, width: float = 1.2, **style: Any) -> None:
        self._shapes.segments.append(Segment(_flipped(points), color=colour, lw=width, **style))

    def shape(self, points: Sequence[Point], fill: str | None, colour: str = INK, **style: Any) -> None:
        style = {"lw": 1.0, "zorder": 1} | style
        self._shapes.segments.append(SegmentPoly(_flipped(points), color=colour, fill=fill, **style))

    def box(
        self, corner: Point, size: Point, fill: str | None = PALE, colour: str = INK, **style: Any
    ) -> None:
        (x, y), (across, down) = corner, size
        self.shape([(x, y), (x + across, y), (x + across, y + down), (x, y + down)], fill, colour, **style)

    def disc(
        self, at: Point, radius: float = 0.07, fill: str | None = INK, colour: str | None = None
    ) -> None:
        circle = SegmentCircle(_flipped([at])[0], radius, color=colour or fill, fill=fill, lw=0.7, zorder=2)
        self._shapes.segments.append(circle)

    def text(
        self, at: Point, words: str, size: float = 10, align: Any = "left", colour: str = INK, turn: float = 0
    ) -> None:
        # By its baseline, since viewers disagree about where the middle of a line of text is.
        drop = size / 100
        place = _flipped([(at[0] + drop, at[1]) if turn else (at[0], at[1] + drop)])[0]
        text = SegmentText(
            place, words, (align, "base"), turn, "anchor", color=colour, fontsize=size, font=_FONT
        )
        self._shapes.segments.append(text)

    def notes(self, at: Point, lines: Sequence[str], size: float = 11, colour: str = INK) -> None:
        for number, words in enumerate(lines):
            if words:
                self.text((at[0], at[1] + number * size / 24), words, size, colour=colour)

    def between(self, symbol: Any, start: Point, end: Point) -> None:
        """A symbol with two leads."""
        self._symbols.append(symbol.endpoints(*_flipped([start, end])))

    def hang(self, symbol: Any, anchor: str, at: Point) -> dict[str, Point]:
        """A symbol by one of its leads. Returns where each lead ends."""
        leads = {name: point for name, point in symbol.anchors.items() if isinstance(point, tuple)}
        self._symbols.append(symbol.theta(0).anchor(anchor).at(_flipped([at])[0]))
        x, y = leads[anchor]
        return {name: (at[0] + lead[0] - x, at[1] - lead[1] + y) for name, lead in leads.items()}

    def finish(self, height: float) -> bytes:
        self.line((0, height), (self.width, height), colour=GREY, width=0.6)
        self.text((0, height + 0.45), NOT_BUILT, 11, colour=RED)
        self.text((self.width, height + 0.45), "tosstable", 11, "right", GREY)
        size = (self.width + 2 * _MARGIN, height + 2 + 2 * _MARGIN)
        self.box((-_MARGIN, -1.9 - _MARGIN), (size[0], size[1] + 0.4), "white", "white", zorder=0)
        drawing = schemdraw.Drawing(canvas="svg", show=False, color=INK, lw=1.2, margin=0)
        for element in (self._shapes.at((0, 0)).theta(0), *self._symbols):
            drawing.add(element)
        svg = drawing.get_imagedata("svg").decode()
        # Rounded, so that every computer makes the same file, and a small one.
        svg = re.sub(
            r"-?\d+\.\d{3,}(e-\d+)?|-?\d(\.\d+)?e-\d+", lambda long: f"{float(long[0]) + 1e-6:z.2f}", svg
        )
        return re.sub(r"><(?!/|tspan)", ">\n<", svg).encode() + b"\n"


def _flipped(points: Sequence[Point]) -> list[Point]:
    return [(round(x, 3), round(-y, 3)) for x, y in points]
