import pytest

from tosstable.errors import BadInput
from tosstable.messages.arena import Arena
from tosstable_scoring.slots import Grid, Slot


def test_the_piles_run_clockwise_from_top_left():
    piles = Arena.on(Grid()).piles
    assert {name: " ".join(map(str, pile.slots)) for name, pile in piles.items()} == {
        "a": "A1 B1 A2 B2 A3",
        "b": "G1 F1 G2 F2 G3",
        "c": "C5 E5 C4 E4 D5",
    }


@pytest.mark.parametrize("grid", [Grid(), Grid(9, 7)])
def test_every_place_has_a_slot_of_its_own(grid):
    arena = Arena.on(grid)
    assert len(set(arena.slots) & set(grid.slots)) == 18
    assert arena.discards == grid.middle


def test_a_slot_names_its_pile():
    arena = Arena.on(Grid())
    assert [arena.pile_at(Slot.parse(slot)) for slot in ("B2", "G3", "D5", "D2")] == ["a", "b", "c", None]


@pytest.mark.parametrize("grid", [Grid(5, 5), Grid(7, 3)])
def test_a_small_mat_is_refused(grid):
    with pytest.raises(BadInput, match="at least 7 columns and 5 rows"):
        Arena.on(grid)
