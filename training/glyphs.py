"""Letters, pips and ornaments, as tightly cropped masks."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from training.sources import Deck

Mask = NDArray[np.uint8]
_Stroke = list[tuple[float, float]]

RANK_LETTERS = [
    "A",
    *map(str, range(1, 11)),
    "J",
    "Q",
    "K",
    "B",
    "D",
    "V",
    "R",
    "W",
    "H",
    "T",
    "Д",
    "E",
    "Kn",
]
FOREIGN_LETTERS = [*"CGLMNOPSUXYZ?+#%&", "11", "12", "13", "14", "21"]
_SUIT_SIGNS = "♠♥♦♣"
# Dingbats, weather, plants, animals and things.
_ORNAMENTS = [
    *range(0x2600, 0x2618),
    *range(0x2701, 0x2725),
    *range(0x2729, 0x274C),
    *range(0x1F330, 0x1F358),
]
_ORNAMENTS += [
    *range(0x1F400, 0x1F43F),
    *range(0x1F3A0, 0x1F3C5),
    *range(0x1F511, 0x1F530),
    0x25CF,
    0x25A0,
    0x25B2,
]


class Glyphs:
    def __init__(self, fonts: Sequence[Path], decks: Sequence[Deck], rng: Random) -> None:
        self.printed: dict[str, list[Mask]] = defaultdict(list)
        self.pips: list[list[Mask]] = [[_drawn_pip(suit, rng) for _ in range(120)] for suit in range(4)]
        self.ornaments: list[Mask] = []
        for path in fonts:
            self._add_font(path)
        self.stroked = {
            letter: [_stroked(letter, rng) for _ in range(150)]
            for letter in RANK_LETTERS
            if _strokes(letter, rng)
        }
        for deck in decks:
            for suit in range(4):
                self.pips[suit] += [_largest_mark(deck.faces[13 * suit + 2])] * 6

    def letter(self, text: str, rng: Random) -> Mask:
        """Card makers draw their own lettering as often as they use a typeface."""
        drawn = text in self.stroked and rng.random() < 0.4
        return rng.choice(self.stroked[text] if drawn else self.printed[text])

    def _add_font(self, path: Path) -> None:
        font, known = ImageFont.truetype(path, 64), TTFont(path, lazy=True).getBestCmap()
        for text in RANK_LETTERS + FOREIGN_LETTERS:
            if ord(text[0]) in known:
                self.printed[text] += [_typeset(text, font, weight) for weight in (0, 0, 1, 2)]
        for suit, sign in enumerate(_SUIT_SIGNS):
            if ord(sign) in known:
                self.pips[suit].append(_typeset(sign, font, 0))
        if path.name.startswith("Symbola"):
            self.ornaments = [_typeset(chr(code), font, 1) for code in _ORNAMENTS if code in known]


def _typeset(text: str, font: ImageFont.FreeTypeFont, weight: int) -> Mask:
    image = Image.new("L", (160, 128))
    ImageDraw.Draw(image).text((80, 64), text, 255, font, anchor="mm", stroke_width=weight)
    return _cropped(np.asarray(image))


def _cropped(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()


def _largest_mark(three: Mask) -> Mask:
    """The middle pip of a three."""
    ink = (three[90:178, 56:136].min(axis=2) < 150).astype(np.uint8)
    outline = max(cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=cv2.contourArea)
    mask = np.zeros_like(ink)
    cv2.drawContours(mask, [outline], 0, (255,), cv2.FILLED)
    return _cropped(mask)


def _curve(*controls: tuple[float, float]) -> _Stroke:
    t = np.linspace(0, 1, 14)[:, None]
    a, b, c, d = np.array(controls)
    return [
        (x, y) for x, y in (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    ]


def _drawn_pip(suit: int, rng: Random) -> Mask:
    """Drawn as its right half, from x = 0 to 1 and y = 0 to 2, and mirrored."""
    vary = rng.uniform
    mask = np.zeros((84, 42), np.uint8)

    def fill(outline: _Stroke) -> None:
        cv2.fillPoly(mask, [np.round(np.array(outline) * 40 * 16).astype(np.int32)], (255,), cv2.LINE_AA, 4)

    shoulder, notch = vary(0.42, 0.65), vary(0.3, 0.55)
    heart = _curve((0, notch), (0.15, -0.17), (1, -0.17), (1, shoulder))
    heart += _curve((1, shoulder), (1, shoulder + vary(0.35, 0.6)), (vary(0.15, 0.5), vary(1.3, 1.6)), (0, 2))
    neck, foot = vary(0.03, 0.1), vary(0.15, 0.45)
    stem = [(0, 1), *_curve((neck, 1), (neck, 1.5), (neck, vary(1.6, 1.95)), (foot, 2)), (0, 2)]
    if suit == 0:
        body = vary(0.78, 0.9)
        fill([(x, (2 - y) * body) for x, y in heart])
        fill(stem)
    elif suit == 1:
        fill(heart)
    elif suit == 2:
        bow = vary(-0.01, 0.13)
        upper = _curve((0, 0), (0.33 - bow, 0.33 + bow), (0.67 - bow, 0.67 + bow), (1, 1))
        fill(upper + [(x, 2 - y) for x, y in reversed(upper)])
    else:
        radius, level = vary(0.39, 0.5), vary(1.08, 1.28)
        for x, y in ((0, radius), (1 - radius, level)):
            fill(_arc(x, y, radius, radius, 0, 360, 1))
        fill([(0, 0.5), (vary(0.08, 0.25), 0.8), (0.6, level), (0, level + vary(0.02, 0.15))])
        fill(stem)
    return _cropped(np.hstack([mask[:, :0:-1], mask]))


def _arc(
    x: float, y: float, across: float, down: float, start: float, end: float, roundness: float
) -> _Stroke:
    """Angles are degrees clockwise from the right. Roundness 1 is an ellipse, and 0 a box."""
    angles = np.radians(np.linspace(start, end, 33))
    cos, sin = (np.sign(wave) * np.abs(wave) ** roundness for wave in (np.cos(angles), np.sin(angles)))
    return list(zip(x + across * cos, y + down * sin, strict=True))


def _strokes(letter: str, rng: Random) -> list[_Stroke]:
    """The boxy, even-stroked lettering of card indices, in a unit square."""
    vary, roundness, serif = rng.uniform, rng.uniform(0.45, 1), rng.choice((0, 0.14, 0.2, 0.24))
    waist, bowl, either = vary(0.42, 0.52), vary(0.28, 0.35), rng.random() < 0.5

    def arc(x: float, y: float, across: float, down: float, start: float, end: float) -> _Stroke:
        return _arc(x, y, across, down, start, end, roundness)

    def feet(*places: tuple[float, float]) -> list[_Stroke]:
        return [[(x - serif, y), (x + serif, y)] for x, y in places]

    match letter:
        case "A":
            bar = vary(0.6, 0.76)
            legs: _Stroke = [(0.08, 1), (0.5, 0), (0.92, 1)]
            return [legs, [(0.5 - 0.42 * bar, bar), (0.5 + 0.42 * bar, bar)], *feet((0.08, 1), (0.92, 1))]
        case "2":
            spine = _curve((1, 0.25), (1, vary(0.45, 0.6)), (vary(0, 0.3), vary(0.55, 0.75)), (0, 1))
            return [[*arc(0.5, 0.25, 0.5, 0.25, 175, 360), *spine, (1, 1), (1, 1 - serif * 0.7)]]
        case "3":
            belly = arc(0.5, 1 - bowl, 0.5, bowl, -100, 160)
            if either:
                return [[(0.03, serif * 0.7), (0.03, 0), (0.95, 0), *belly]]
            return [arc(0.5, 0.5 - bowl + 0.03, 0.45, 0.53 - bowl, 195, 450), belly]
        case "4":
            bar, stem = vary(0.62, 0.78), vary(0.68, 0.8)
            return [[(stem, 1), (stem, 0), (0, bar), (1, bar)], *feet((stem, 1))]
        case "5":
            return [[(0.92, 0), (vary(0.03, 0.2), 0), *arc(0.5, 1 - bowl, 0.5, bowl, -150, 160)]]
        case "6" | "9":
            hook = arc(0.5, 0.3, 0.5, 0.3, 180, vary(290, 340))
            tail = (
                [(0, 1 - bowl), *hook] if either else _curve((0, 1 - bowl), (0, 0.35), (0.3, 0.05), (0.75, 0))
            )
            six = [arc(0.5, 1 - bowl, 0.5, bowl, 0, 360), tail]
            return six if letter == "6" else [[(1 - x, 1 - y) for x, y in stroke] for stroke in six]
        case "7":
            foot = vary(0.25, 0.5)
            return [
                [
                    (0, serif * 0.8),
                    (0, 0),
                    *_curve((1, 0), (0.7, 0.3), (foot + vary(0, 0.2), 0.65), (foot, 1)),
                ]
            ]
        case "8":
            top = arc(0.5, waist / 2, vary(0.4, 0.5), waist / 2, 0, 360)
            return [top, arc(0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2, 0, 360)]
        case "10":
            across = vary(0.3, 0.42)
            return [[(-0.15, 0), (-0.15, 1)], arc(1.15 - across, 0.5, across, 0.5, 0, 360)]
        case "J":
            hook = arc(0.42, 0.77, 0.42, 0.23, 0, vary(160, 200))
            return [[(0.84, 0), *hook], [(0.84 - 1.4 * serif, 0), (0.84 + 1.4 * serif, 0)]]
        case "Q":
            depth = vary(0.43, 0.5)
            tail = _curve((vary(-0.1, 0.5), vary(0.6, 0.75)), (0.6, 0.6), (0.7, 1.05), (vary(0.95, 1.2), 1))
            return [arc(0.5, depth, 0.5, depth, 0, 360), tail]
        case "K":
            fork = vary(0.52, 0.68)
            arms: list[_Stroke] = [
                [(0.08, 0), (0.08, 1)],
                [(0.88, 0), (0.08, fork)],
                [(0.4, fork * 0.6), (0.92, 1)],
            ]
            return arms + feet((0.08, 0), (0.08, 1), (0.88, 0), (0.92, 1))
    return []


def _stroked(letter: str, rng: Random) -> Mask:
    mask = np.zeros((84, 96), np.uint8)
    size = np.array([rng.uniform(26, 40), 56])
    strokes = [
        np.round((np.array(line) * size + (24, 12)) * 16).astype(np.int32) for line in _strokes(letter, rng)
    ]
    cv2.polylines(mask, strokes, False, (255,), rng.randint(3, 9), cv2.LINE_AA, 4)
    pen = np.ones((rng.randint(1, 3), rng.randint(1, 4)), np.uint8)
    return _cropped(np.asarray(cv2.dilate(mask, pen), np.uint8))
