"""Where King Lear's cards lie on the mat's slots. The printed arena and the referee both follow it."""

from collections.abc import Mapping
from dataclasses import dataclass

from tosstable.errors import BadInput
from tosstable_scoring.slots import Grid, Slot

_LEAST_GRID = Grid(7, 5)


@dataclass(frozen=True)
class PileSlots:
    kings: tuple[Slot, Slot]
    cards: tuple[Slot, Slot]
    """For the waiting card, and the one that pairs it."""
    bank: Slot

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (*self.kings, *self.cards, self.bank)


@dataclass(frozen=True)
class Arena:
    piles: Mapping[str, PileSlots]
    """By name: a is top left, b top right and c at the bottom, so they run clockwise."""
    draw_pile: Slot
    discards: Slot
    spare_king: Slot

    @classmethod
    def on(cls, grid: Grid) -> "Arena":
        """The arena about the grid's middle slot. Raises `BadInput` if it does not fit."""
        if grid.columns < _LEAST_GRID.columns or grid.rows < _LEAST_GRID.rows:
            raise BadInput(
                f"King Lear needs a mat of at least {_LEAST_GRID.columns} columns and {_LEAST_GRID.rows} "
                f"rows, but the settings give {grid.columns} and {grid.rows}."
            )

        def at(column: int, row: int) -> Slot:
            return Slot(grid.middle.column + column, grid.middle.row + row)

        piles = {
            "a": PileSlots(kings=(at(-3, -2), at(-2, -2)), cards=(at(-3, -1), at(-2, -1)), bank=at(-3, 0)),
            "b": PileSlots(kings=(at(3, -2), at(2, -2)), cards=(at(3, -1), at(2, -1)), bank=at(3, 0)),
            "c": PileSlots(kings=(at(-1, 2), at(1, 2)), cards=(at(-1, 1), at(1, 1)), bank=at(0, 2)),
        }
        return cls(piles, draw_pile=at(0, -1), discards=at(0, 0), spare_king=at(0, -2))

    @property
    def slots(self) -> tuple[Slot, ...]:
        piled = (slot for pile in self.piles.values() for slot in pile.slots)
        return (*piled, self.draw_pile, self.discards, self.spare_king)

    def pile_at(self, slot: Slot) -> str | None:
        return next((name for name, pile in self.piles.items() if slot in pile.slots), None)
