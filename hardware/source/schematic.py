"""Draws a board. Wires of the same name are joined."""

from schemdraw import elements

from hardware.source.circuit import GROUND, Board, Chain, Part, Pin
from hardware.source.sheet import BLUE, CHIP, GREEN, GREY, INK, PALE, RED, Point, Sheet

_WIDTH = 26.5
_PITCH, _STUB, _LABEL, _HEAD = 0.42, 0.6, 1.4, 0.9
_STEP, _CHAIN_WIDTH = 1.6, 2.65
_WIDER = {"T": 2.0, "JP": 0.5, "D": 0.8}
_SYMBOLS = {"R": elements.ResistorIEC, "C": elements.Capacitor, "D": elements.LED, "JP": elements.Switch}


def schematic(board: Board) -> bytes:
    copies = f"Make {board.copies}. " if board.copies > 1 else ""
    subtitle = (
        f"{copies}Wires of the same name are joined. A cross, or a pin that is not shown, is left open."
    )
    sheet, y = Sheet(board.title, subtitle, _WIDTH), 0.2
    for heading, items in board.sections:
        sheet.text((0, y), heading, 13, colour=GREEN)
        x, y, tallest = 0.0, y + 0.6, 0.0
        for item in items:
            across, down = _size(item)
            if x + across > _WIDTH:
                x, y, tallest = 0.0, y + tallest, 0.0
            if isinstance(item, Part):
                _draw_box(sheet, item, (x, y))
            else:
                _draw_chain(sheet, item, (x + 0.9, y + 0.5))
            x, tallest = x + across, max(tallest, down)
        y += tallest + 0.4
    return sheet.finish(y - 0.4)


def net_colour(net: str) -> str:
    return INK if net == GROUND else RED if net.endswith(("V", "3V3")) else BLUE


def _size(item: Part | Chain) -> Point:
    if not isinstance(item, Part):
        return _CHAIN_WIDTH + _WIDER.get(item[-1].kind, 0), len(item) * _STEP + 1.4
    height = _HEAD + max(len(item.left), len(item.right)) * _PITCH + 0.6
    return (3.75 if item.kind == "J" else 3.8 + 2 * (_STUB + _LABEL)), height


def _draw_box(sheet: Sheet, part: Part, at: Point) -> None:
    plug = part.kind == "J"
    left, top, width = at[0] + (0 if plug else _STUB + _LABEL), at[1] + _HEAD, 0.7 if plug else 2.8
    rows = max(len(part.left), len(part.right))
    sheet.box((left, top), (width, rows * _PITCH + 0.2), PALE if plug else CHIP)
    sheet.text((left, top - 0.65), f"{part.ref}  {part.value}", 11)
    if part.note:
        sheet.text((left, top - 0.27), part.note, 10, colour=GREY)
    for side, edge, outward in ((part.left, left, -1), (part.right, left + width, 1)):
        for row, pin in enumerate(side):
            _draw_pin(sheet, pin, (edge, top + 0.1 + (row + 0.5) * _PITCH), outward)


def _draw_pin(sheet: Sheet, pin: Pin, at: Point, outward: int) -> None:
    (x, y), (inner, outer) = at, ("left", "right")[::-outward]
    end = x + outward * _STUB
    sheet.line(at, (end, y), width=0.9)
    sheet.text((x - outward * 0.12, y), pin.name or pin.number, 9, inner)
    if pin.name not in ("", pin.number):
        sheet.text((x + outward * _STUB / 2, y - 0.16), pin.number, 7, "center", GREY)
    if pin.net:
        sheet.text((end + outward * 0.1, y), pin.net, 10, outer, net_colour(pin.net))
    else:
        for slope in (0.08, -0.08):
            sheet.line((end - 0.08, y - slope), (end + 0.08, y + slope), colour=GREY, width=0.9)


def _draw_chain(sheet: Sheet, chain: Chain, at: Point) -> None:
    x, y = at
    for part in chain:
        above = str(part.pins[0].net)
        if part is chain[0]:
            sheet.text((x, y - 0.22), above, 10, "center", net_colour(above))
        elif not above.startswith("Net-"):
            sheet.disc((x, y))
            sheet.line((x, y), (x + 0.45, y), width=0.9)
            sheet.text((x + 0.55, y), above, 10, colour=net_colour(above))
        _draw_symbol(sheet, part, (x, y))
        y += _STEP
    below = str(chain[-1].pins[1].net)
    if below == GROUND:
        sheet.hang(elements.Ground(lead=False), "start", (x, y))
    else:
        sheet.text((x, y + 0.26), below, 10, "center", net_colour(below))


def _draw_symbol(sheet: Sheet, part: Part, at: Point) -> None:
    (x, y), end = at, (at[0], at[1] + _STEP)
    label = (x + {"D": 0.95, "JP": 0.55}.get(part.kind, 0.4), y + _STEP / 2 - 0.18)
    if part.kind == "Q":
        sheet.line(sheet.hang(elements.NpnPhoto(), "collector", at)["emitter"], end)
        label = (x + 0.15, label[1])
    elif part.kind == "T":
        leads = sheet.hang(elements.NFet(), "drain", at)
        sheet.line(leads["source"], end)
        sheet.text((leads["gate"][0] + 0.15, leads["gate"][1]), str(part.net("G")), 10, colour=BLUE)
        label = (x + 0.6, y + _STEP - 0.2)
    else:
        sheet.between(_SYMBOLS[part.kind](), at, end)
    sheet.text(label, part.ref, 9)
    sheet.text((label[0], label[1] + 0.33), part.value, 7 if part.kind == "Q" else 9, colour=GREY)
