import pytest

from tosstable.play.store.stored_game import stored_games
from tosstable.sim.simulated_booth import SimulatedBooth
from tosstable.testing.plugin import booth  # noqa: F401  # Other folders' booth is always simulated.
from tosstable_scoring.record import replay


@pytest.fixture
def tossing(booth):  # noqa: F811
    """The middle row is KH 7D hidden(9C) 3S QC, and one penny lies on the seven."""
    booth.lay_out(at_once=True)
    booth.toss(onto="7D", by="red")
    booth.expect(thrown=1)
    return booth


@pytest.fixture(autouse=True)
def _what_was_shown_is_stored(booth):  # noqa: F811
    """A real table shows its records only to the operator."""
    yield
    if isinstance(booth, SimulatedBooth) and booth.stepped.running:
        for game, _ in stored_games(booth.stepped.table.journal.connection):
            played = replay(game.record)
            assert played.outcome.scores == game.scores
            assert game.id != booth.snapshot.game_id or played.game.view(played.state) == booth.snapshot.view
