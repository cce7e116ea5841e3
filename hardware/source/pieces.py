"""Every piece to be cut, in millimetres from its own middle or corner, with x to the right and y down."""

from dataclasses import dataclass
from typing import NamedTuple

from hardware.source.sheet import Point
from tosstable.config import CameraSettings, MatSettings
from tosstable.sensors.grid.infrared.lattice import ACROSS, DOWN

MAT = MatSettings()
PLY, ACRYLIC = 12.0, 3.0
TOP = (MAT.size[0] + 60, MAT.size[1] + 60)
FIELD = (MAT.columns * MAT.pitch[0], MAT.rows * MAT.pitch[1])
RIM_HEIGHT = 120.0
# Heights are from the bench on which the rim stands. Below the top is room for a grid's cables.
SURFACE = 52.0
LENS = SURFACE + CameraSettings().mast_height
CAMERA_DROP = 16.0
"""From the camera's plate to its lens: 5 mm spacers, and a Camera Module 3."""
ARM = LENS + CAMERA_DROP + ACRYLIC
ARM_DEPTH, POST_WIDTH, CHEEK_DEPTH, PLATE_LENGTH = 60.0, 80.0, 80.0, 104.0
REACH = TOP[1] / 2 + PLY
"""From the front of the post to the lens."""
TILE = (MAT.card_width + 1, MAT.card_height + 0.6)
OPENING = (MAT.card_width + 0.8, MAT.card_height + 0.8)
CARD_SLOTS = [MAT.centre(slot) for slot in MAT.grid.slots]

Outline = list[Point]


class Hole(NamedTuple):
    x: float
    y: float
    diameter: float


@dataclass(frozen=True)
class Piece:
    name: str
    copies: int
    material: str
    outline: Outline
    holes: tuple[Hole, ...] = ()
    windows: tuple[Outline, ...] = ()
    marks: tuple[Outline, ...] = ()
    """Engraved or pencilled, not cut."""
    labels: tuple[tuple[Point, str], ...] = ()


def rectangle(size: Point, middle: Point = (0, 0)) -> Outline:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [(middle[0] + i * size[0] / 2, middle[1] + j * size[1] / 2) for i, j in corners]


def holes(diameter: float, xs: tuple[float, ...], ys: tuple[float, ...]) -> tuple[Hole, ...]:
    return tuple(Hole(x, y, diameter) for x in xs for y in ys)


def in_each_slot(pattern: tuple[Hole, ...]) -> tuple[Hole, ...]:
    return tuple(Hole(x + hole.x, y + hole.y, hole.diameter) for x, y in CARD_SLOTS for hole in pattern)


def _up(height: float, whole: float = RIM_HEIGHT) -> float:
    """The y of a height, on an upright piece that is drawn about its middle."""
    return whole / 2 - height


_PLY, _ACRYLIC = f"{PLY:g} mm plywood", f"{ACRYLIC:g} mm acrylic"
_INTO_TOP = (_up(SURFACE - PLY / 2),)
_BOLTS = (20.0, 100.0)
_LONG = (TOP[0] + 2 * PLY, RIM_HEIGHT)
_CORNERS = holes(4, (-(TOP[0] + PLY) / 2, (TOP[0] + PLY) / 2), (_up(20), _up(100)))
_LONG_SCREWS = _CORNERS + holes(4, (-240, -80, 80, 240), _INTO_TOP)
_CABLE_GAP = rectangle((60, 20), (150, _up(20)))

top = Piece("top", 1, _PLY, rectangle(TOP), marks=(rectangle(MAT.size),), labels=(((0, 0), "MAT"),))
rim_front = Piece("rim-front", 1, _PLY, rectangle(_LONG), _LONG_SCREWS, (_CABLE_GAP,))
rim_back = Piece(
    "rim-back",
    1,
    _PLY,
    rectangle(_LONG),
    _LONG_SCREWS + holes(6.5, (-25, 25), tuple(map(_up, _BOLTS))),
    (_CABLE_GAP,),
)
rim_side = Piece("rim-side", 2, _PLY, rectangle((TOP[1], RIM_HEIGHT)), holes(4, (-200, 0, 200), _INTO_TOP))

mast_post = Piece(
    "mast-post",
    1,
    _PLY,
    rectangle((POST_WIDTH, ARM)),
    holes(6.5, (-25, 25), tuple(_up(z, ARM) for z in _BOLTS)),
)
_TIP = REACH + PLATE_LENGTH / 2
# x is forward from the front of the post, and y is minus the height.
mast_cheek = Piece(
    "mast-cheek",
    2,
    _PLY,
    [
        (-CHEEK_DEPTH, 0),
        (-CHEEK_DEPTH, -ARM - ARM_DEPTH),
        (_TIP, -ARM - ARM_DEPTH),
        (_TIP, -ARM),
        (60, -ARM),
        (0, 60 - ARM),
        (0, 0),
    ],
    holes(4, (-PLY / 2,), (-60, -230, -400, -570, -720)),
)
_PLATE_WIDTH = POST_WIDTH + 2 * PLY
# A Camera Module's lens lies between one pair of its holes. The ribbon leaves beyond that pair.
mast_plate = Piece(
    "mast-plate",
    1,
    _ACRYLIC,
    rectangle((_PLATE_WIDTH, PLATE_LENGTH)),
    holes(2.2, (-10.5, 10.5), (0, 12.5))
    + holes(3.5, (-(POST_WIDTH + PLY) / 2, (POST_WIDTH + PLY) / 2), (-40, 40)),
    (rectangle((22, 4), (0, -25)),),
)

_FACE = (260.0, 110.0)
panel_face = Piece(
    "panel-face",
    1,
    _ACRYLIC,
    rectangle(_FACE),
    holes(30, (-70, 0, 70), (14,))
    + holes(8, (-70, 70), (-30,))
    + holes(2, (104,), (-30,))
    + holes(3.5, (-124, 124), (-40, 40)),
    (rectangle((32, 18), (0, -30)),),
    labels=(
        ((-70, 42), "OK"),
        ((0, 42), "CHANGE"),
        ((70, 42), "FLIP"),
        ((-70, -43), "RED"),
        ((70, -43), "BLACK"),
    ),
)
# Its slope is as long as the face: 88, 66 and 110 make a right-angled triangle.
panel_side = Piece("panel-side", 2, _PLY, [(0, 0), (0, -30), (88, -96), (88, 0)])
panel_back = Piece(
    "panel-back",
    1,
    _PLY,
    rectangle((_FACE[0], 96)),
    holes(4, (-124, 124), (-25, 25)) + holes(12, (0,), (30,)),
)

slots = Piece(
    "slots",
    1,
    "0.25 mm clear polyester",
    rectangle(MAT.size),
    windows=tuple(rectangle(OPENING, middle) for middle in CARD_SLOTS),
)

# An 80 mm bar cell has two M5 holes at its fixed end and two M4 at its loaded end, each pair 15 mm apart.
_LOADED_END = (20.0, 35.0)
UNDER_A_TILE = holes(5.5, (0,), (-35, -20)) + holes(3.3, (0,), (27.5,)) + holes(8, (20,), (-27.5,))
pressure_top = Piece("pressure-top", 1, _PLY, rectangle(TOP), in_each_slot(UNDER_A_TILE))
pressure_tile = Piece(
    "pressure-tile", len(CARD_SLOTS), "5 mm acrylic", rectangle(TILE), holes(4.5, (0,), _LOADED_END)
)
_WELL = rectangle((FIELD[0] + 2, FIELD[1] + 2))
surround = Piece("surround", 1, _PLY, rectangle((TOP[0] - 1, TOP[1] - 1)), windows=(_WELL,))

_PITCH = (MAT.pitch[0] / ACROSS, MAT.pitch[1] / DOWN)
SENSORS = [
    ((column - (ACROSS - 1) / 2) * _PITCH[0], (row - (DOWN - 1) / 2) * _PITCH[1])
    for row in range(DOWN)
    for column in range(ACROSS)
]
_SPACERS = holes(2.2, (-2 * _PITCH[0], 2 * _PITCH[0]), (-3 * _PITCH[1], 3 * _PITCH[1]))
infrared_top = Piece(
    "infrared-top",
    1,
    _PLY,
    rectangle(TOP),
    in_each_slot(_SPACERS),
    tuple(rectangle((34, 14), middle) for middle in CARD_SLOTS),
)
infrared_board = Piece(
    "infrared-board",
    len(CARD_SLOTS),
    "1.6 mm circuit board",
    rectangle((MAT.pitch[0] - 0.5, MAT.pitch[1] - 0.5)),
    _SPACERS,
    marks=tuple(rectangle((2, 1.25), place) for place in SENSORS),
)
infrared_cover = Piece("infrared-cover", 1, "1 mm clear acrylic", rectangle((FIELD[0] + 1, FIELD[1] + 1)))

PIECES = [piece for piece in list(globals().values()) if isinstance(piece, Piece)]
