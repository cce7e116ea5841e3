"""Whole games of King Lear and the penny games, told in what players do."""

import pytest

from tosstable.messages.snapshot import Step
from tosstable.sim.booth import press_for_face
from tosstable_scoring.cards import Card
from tosstable_scoring.record import replay, write_record
from tosstable_scoring.slots import Slot


def assert_shows_record(booth, *lines):
    played = replay(write_record(booth.snapshot.game, lines))
    assert booth.snapshot.view == played.game.view(played.state)


class Players:
    """They move cards about the arena, and answer truthfully when asked what one is."""

    def __init__(self, booth):
        self.booth, self.cards = booth, {}

    def lay(self, **faces):
        for slot, face in faces.items():
            self.cards[slot] = face
            self.booth.lay(face, slot)

    def move(self, **destinations):
        for slot, destination in destinations.items():
            self.booth.lift_card(Slot.parse(slot))
            self.lay(**{destination: self.cards.pop(slot)})

    def expect(self, headline, **wanted):
        booth = self.booth
        while booth.wait_until(lambda: booth.snapshot.screen.headline == headline or self._asked()):
            if not (face := self._asked()):
                break
            booth.press(press_for_face(booth.snapshot.asking, Card.parse(face)))
        booth.expect(headline=headline, within=0, **wanted)

    def _asked(self):
        asking = self.booth.snapshot.asking
        if asking and asking.topic in ("face", "colour", "rank", "suit"):
            return self.cards[asking.subject]
        if asking and asking.topic == "king" and self.booth.snapshot.step is Step.DEAL:
            return self.cards[{"a": "A1", "b": "G1", "c": "C5"}[asking.subject]]
        return None


@pytest.mark.sensors("camera")
def test_a_whole_game_of_king_lear_under_the_camera(booth):
    booth.choose_game("king-lear")
    players = Players(booth)
    booth.put_card(Card.parse("2S"), Slot.parse("D2"), face_up=False)
    players.lay(D1="KC", A1="KH", G1="KS", C5="KD")
    players.expect("P1 TO PLAY", showing=(0, 0, 0))

    players.lay(A2="5H")
    players.expect("P2 TO PLAY")
    players.lay(B2="7C")
    players.expect("NOT A PAIR")
    booth.lift_card(Slot.parse("B2"))
    players.lay(B2="6H")
    players.expect("CLEAR PAIR", showing=(11, 11, 0))
    players.move(A2="A3", B2="A3", D1="B1")
    players.expect("P3 TO PLAY")

    players.lay(G2="2H")
    players.expect("P1 TO PLAY")
    players.lay(A2="3S")
    players.expect("P2 TO PLAY")
    players.lay(B2="10S")
    players.expect("CLEAR PAIR", showing=(11, 11, 0))
    players.move(A2="D3", B2="D3")
    players.expect("P3 TO PLAY")
    players.move(G2="C4")
    players.expect("P1 TO PLAY")

    players.lay(E4="9D")
    players.expect("P1 BANKS")
    booth.cut_power()
    booth.power_on()
    booth.expect(step=Step.RESUME)
    booth.press("ok")
    players.move(E4="D5", C4="D3", B1="E5")
    players.expect("P2 TO PLAY", showing=(20, 11, 9))

    booth.wait(2)
    booth.press("ok", "ok", "ok")
    booth.expect(headline="P1 WINS")
    assert_shows_record(
        booth,
        "kings KH KS KD KC",
        "p1 open 5H a",
        "p2 pair 6H a",
        "p3 open 2H b",
        "p1 open 3S a",
        "p2 pair 10S a",
        "p3 switch",
        "p1 pair 9D c KC",
        "p2 pass",
        "p3 pass",
        "p1 pass",
    )


def test_a_whole_game_of_matching_pennies_by_the_buttons(booth):
    booth.choose_game("matching-pennies")
    booth.press("ok", "ok", "change", "ok", "ok")
    booth.expect(headline="SAME WINS", showing=(3, 1))
    assert_shows_record(booth, "same wins", "different wins", "same wins", "same wins")
    booth.press("ok")
    booth.expect(step=Step.ATTRACT)


def test_a_whole_game_of_team_pennies_by_the_buttons(booth):
    booth.choose_game("team-pennies")
    booth.press("ok")
    for _ in range(3):
        booth.press("ok", "ok", "change")
        booth.expect(headline="PERFECT?")
        booth.press("ok" if booth.snapshot.asking.subject in ("p2", "p4") else "change")
    booth.expect(headline="EVEN WINS", showing=(0, 3))
    assert [result.winner for result in booth.board.results] == ["even"] * 3
