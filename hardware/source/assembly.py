"""How the pieces go together: the whole table from the side, and the layers of each grid."""

from dataclasses import dataclass

from hardware.source import pieces as cut
from hardware.source.sheet import AMBER, GREEN, GREY, INK, PALE, RED, WOOD, Point, Sheet

_WIDTH = 26.0
_EDGE_ON, _METAL, _BOARD = "#d9bf8c", "#c3c9d0", "#9cc7a9"


@dataclass(frozen=True)
class _Section:
    """Places are millimetres towards the players, and upwards."""

    sheet: Sheet
    origin: Point
    scale: float

    def at(self, forward: float, height: float) -> Point:
        return self.origin[0] + forward / self.scale, self.origin[1] - height / self.scale

    def slab(self, back: float, front: float, low: float, high: float, fill: str) -> None:
        corners = ((back, low), (front, low), (front, high), (back, high))
        self.sheet.shape([self.at(*corner) for corner in corners], fill)

    def post(self, middle: float, width: float, low: float, high: float, fill: str = _METAL) -> None:
        self.slab(middle - width / 2, middle + width / 2, low, high, fill)

    def label(self, words: str, place: Point, end: Point) -> None:
        (x, y), side = self.at(*end), 1 if end[0] > place[0] else -1
        self.sheet.line(self.at(*place), (x, y), colour=GREY, width=0.6)
        self.sheet.text((x + 0.15 * side, y), words, 11, "left" if side > 0 else "right")

    def heights(self, forward: float, *heights: float) -> None:
        for height in heights:
            x, y = self.at(forward, height)
            self.sheet.line((x - 0.3, y), (x, y), colour=RED, width=0.6)
            self.sheet.text((x - 0.4, y), f"{round(height, 2):g}", 10, "right", RED)


def side_view() -> bytes:
    subtitle = "Millimetres, with heights from the bench. The players stand on the right."
    sheet = Sheet("The table, from the side", subtitle, _WIDTH)
    view, half, edge = _Section(sheet, (13.5, 19), 46), cut.TOP[1] / 2, cut.MAT.size[1] / 2
    at, slab, label = view.at, view.slab, view.label

    sheet.shape([at(0, cut.LENS), at(edge, cut.SURFACE), at(-edge, cut.SURFACE)], "#eaf4ee", "#eaf4ee")
    sheet.shape([at(x - cut.REACH, -y) for x, y in cut.mast_cheek.outline], WOOD)
    slab(-cut.REACH - cut.PLY, -cut.REACH, 0, cut.ARM, _EDGE_ON)
    slab(-half, half, cut.SURFACE - cut.PLY, cut.SURFACE, _EDGE_ON)
    slab(-edge, edge, cut.SURFACE, cut.SURFACE + 3, GREEN)
    for back in (-half - cut.PLY, half):
        slab(back, back + cut.PLY, 0, cut.RIM_HEIGHT, _EDGE_ON)
    for height in cut.BOLTS:
        slab(-half - 40, -half + 4, height - 3, height + 3, _METAL)
    view.post(0, cut.PLATE_LENGTH, cut.ARM - cut.ACRYLIC, cut.ARM, PALE)
    view.post(0, 24, cut.LENS, cut.ARM - cut.ACRYLIC, INK)
    slab(-cut.REACH - 74, -cut.REACH - 18, 250, 340, _BOARD)
    behind = -cut.REACH - 46
    ribbon = (
        (-12, cut.LENS + 9),
        (-25, cut.LENS + 9),
        (-25, cut.ARM + 25),
        (behind, cut.ARM + 25),
        (behind, 340),
    )
    sheet.line(*(at(*place) for place in ribbon), colour=AMBER, width=1.6)

    (depth, tall), low = (abs(side) for side in cut.panel_side.outline[2]), -cut.panel_side.outline[1][1]
    front = half + 3 * cut.PLY + 10 + depth
    sheet.shape([at(front - x, -y) for x, y in cut.panel_side.outline], WOOD)
    slab(front - depth - cut.PLY, front - depth, 0, tall, _EDGE_ON)
    slab(front, front + cut.PLY, 0, low, _EDGE_ON)

    sheet.line(at(-560, 0), at(560, 0), colour=GREY, width=2)
    sheet.line(at(0, cut.LENS), at(0, cut.SURFACE + 3), colour=RED, width=0.8, arrow="<->")
    sheet.text(at(10, 300), f"{cut.LENS - cut.SURFACE:g}, lens to mat", 12, colour=RED)
    sheet.line(at(-cut.REACH, 600), at(0, 600), colour=RED, width=0.8, arrow="<->")
    sheet.text(at(-cut.REACH / 2, 615), f"{cut.REACH:g}", 12, "center", RED)
    view.heights(
        -cut.REACH - cut.CHEEK_DEPTH - 4, cut.SURFACE, cut.RIM_HEIGHT, cut.ARM, cut.ARM + cut.ARM_DEPTH
    )
    label("Camera or infrared lamp, under mast-plate", (12, cut.LENS + 6), (100, 740))
    label("Its cable, between the cheeks", (-25, cut.ARM + 25), (100, 830))
    label("Two cheeks", (-cut.REACH - 65, 680), (-420, 700))
    label("Post, between them", (-cut.REACH - 6, 480), (-400, 520))
    label("The Pi, on a cheek", (-cut.REACH - 40, 290), (-400, 320))
    label("Four M6 bolts", (-cut.REACH - 24, cut.BOLTS[1]), (-420, 190))
    label("Mat, on the top", (170, cut.SURFACE + 3), (260, 270))
    label("Rim", (half + 6, cut.RIM_HEIGHT), (330, 190))
    label("Panel", (front - 40, 60), (450, 120))
    return sheet.finish(19.6)


def layers() -> bytes:
    subtitle = "One slot, cut from back to front. Millimetres, with heights from the top's upper face."
    sheet = Sheet("The layers of each grid", subtitle, _WIDTH)
    sheet.text((0, 0.2), "Pressure", 13, colour=GREEN)
    _pressure_layers(_Section(sheet, (7.6, 5), 7.5))
    sheet.text((0, 9.2), "Infrared", 13, colour=GREEN)
    _infrared_layers(_Section(sheet, (7.6, 12.8), 7.5))
    return sheet.finish(15.6)


def _top_and_surround(view: _Section, surrounds: int) -> None:
    well = cut.MAT.pitch[1] / 2 + 0.5
    view.slab(-well, well + 10, -cut.PLY, 0, _EDGE_ON)
    for layer in range(surrounds):
        view.slab(well, well + 10, layer * cut.PLY, (layer + 1) * cut.PLY, WOOD)


def _pressure_layers(view: _Section) -> None:
    length, height = cut.CELL
    on_cell = cut.WASHERS + height
    under_tile = on_cell + cut.WASHERS
    surface = under_tile + cut.TILE_THICKNESS
    _top_and_surround(view, 2)
    view.post(0, length, cut.WASHERS, on_cell, "#e3e6ea")
    view.post(0, cut.TILE[1], under_tile, surface, PALE)
    for place in cut.FIXED_END:
        view.post(place, 10, 0, cut.WASHERS, GREY)
        view.post(place, 5, -cut.PLY, 24 - cut.PLY)
        view.post(place, 9, -cut.PLY - 4, -cut.PLY)
    for place in cut.LOADED_END:
        view.post(place, 9, on_cell, under_tile, GREY)
        view.post(place, 4, surface - 16, surface)
    tip = cut.WASHERS - cut.STOP_GAP
    view.post(cut.STOP, 7, -cut.PLY - 3.2, -cut.PLY, GREY)
    view.post(cut.STOP, 4, tip - 20, tip)
    view.post(cut.STOP, 7, tip - 22.5, tip - 20)
    view.heights(-47, 0, cut.WASHERS, on_cell, under_tile, surface)
    view.label("Tile, on two M4 × 16. It touches nothing else", (42, surface - 1), (62, 30))
    view.label("Two surrounds, round the whole grid", (52, 18), (62, 22))
    view.label("Washers", (39, on_cell + 1.5), (62, 14))
    view.label("Load cell, with its arrow down at this end", (39, 7), (62, 6))
    view.label("The top", (52, -6), (62, -4))
    view.label(f"The stop, M4 × 20, {cut.STOP_GAP:g} below the cell", (cut.STOP + 2, -16.3), (62, -14))
    view.label("Two M5 × 25, at the end with the wires", (cut.FIXED_END[1], -16), (-16, -23.5))


def _infrared_layers(view: _Section) -> None:
    on_board = cut.SPACER + cut.CIRCUIT_BOARD
    under_cover = on_board + cut.SCREW_HEAD
    surface = under_cover + cut.COVER
    _top_and_surround(view, 1)
    view.post(0, cut.PLUG_WINDOW[1], -cut.PLY, 0, "white")
    view.post(0, 9, -8, cut.SPACER, "#566170")
    for place in sorted({hole.y for hole in cut.infrared_board.holes}):
        view.post(place, 2, -cut.PLY, 0)
        view.post(place, 3.8, -cut.PLY - cut.SCREW_HEAD, -cut.PLY)
        view.post(place, 4, 0, cut.SPACER, GREY)
        view.post(place, 3.8, on_board, under_cover)
    view.post(0, cut.MAT.pitch[1] - 0.5, cut.SPACER, on_board, _BOARD)
    for place in sorted({y for _, y in cut.SENSORS}):
        view.post(place, 1.25, on_board, on_board + 0.85, INK)
    view.post(0, cut.MAT.pitch[1], under_cover, surface, PALE)
    view.sheet.line(view.at(-45.5, surface + 0.6), view.at(56, surface + 0.6), colour=AMBER, width=2)
    view.heights(-47, 0, cut.SPACER, surface)
    view.label("White paper, with the slots glued on it", (50, surface + 0.6), (62, 25))
    view.label("Clear cover, on the screws' heads", (43, surface - 0.5), (62, 19))
    view.label("One surround", (52, 9), (62, 12))
    view.label("Slot board, with its sensors upwards", (43, cut.SPACER + 0.8), (62, 5))
    view.label(f"Spacer, M2 × {cut.SPACER:g}", (35, 3), (62, -2))
    view.label("The top", (52, -7), (62, -9))
    view.label("The ribbon's plug, through its window", (0, -8), (6, -17.5))
