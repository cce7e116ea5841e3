"""A scenario sees the same values through the web API as in the simulator."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.ideal_rig import IdealRig
from tosstable.messages.screen import Screen
from tosstable.messages.snapshot import Snapshot, Step
from tosstable.testing.from_json import snapshot_from
from tosstable.web.as_json import as_text, public_state
from tosstable_scoring.bots import Level, bot_for, play_out
from tosstable_scoring.games import GAMES


@pytest.fixture
def make_rig():
    return IdealRig


def assert_survives(snapshot):
    read = snapshot_from(json.loads(as_text(public_state(snapshot))))
    assert [(part, fault.headline) for part, fault in read.faults] == [
        (part, fault.headline) for part, fault in snapshot.faults
    ]
    words = Screen(snapshot.screen.headline, snapshot.screen.lines)
    assert read.step is snapshot.step  # A mere string would be equal too.
    assert read == replace(snapshot, screen=words, faults=read.faults)


def test_every_state_of_a_game_with_a_dispute_and_a_fault(booth):
    booth.stepped.on_screen = lambda: assert_survives(booth.snapshot)
    booth.lay_out(at_once=True)
    booth.toss(onto="7D", beside="KH", share=0.51)
    booth.toss(onto="hidden")
    booth.wait(2.1)
    booth.press("flip", "ok")
    booth.unplug("sensor")
    booth.expect(faults=["sensor"])
    booth.finish()


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_view_of_every_game(game):
    random, idle = Random(1), Snapshot(1, Step.PLAY, Screen("PLAY"), game.name)
    for _ in range(2):
        bots, state = {seat: bot_for(game, random, Level.EASY) for seat in game.seats}, game.start()
        for move in play_out(game, bots, random).moves:
            state = game.apply(state, move)
            assert_survives(replace(idle, view=game.view(state), outcome=game.outcome(state)))
