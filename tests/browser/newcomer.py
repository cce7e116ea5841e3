"""Plays the page at `/` by mouse or by touch.

It reads the API only to know what the page must come to show, so a slow page is waited for, never raced.
"""

import re
from contextlib import suppress
from itertools import cycle

from playwright.sync_api import TimeoutError as NeverShown
from playwright.sync_api import expect

from tests.browser.demo_process import patiently
from tests.browser.staging import free_slot

_RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_MOST_MOVES = 100
_GIVE_UP_SECONDS = 8
"""On a coin that the sensor has not noticed. If it does so later, the table asks."""
_FOR_ME = "Press the buttons for me"
_USUAL_ANSWERS = {
    "coin": "OK Yes",
    "face": "OK Yes",
    "colour": _FOR_ME,
    "rank": _FOR_ME,
    "call": "OK On ",
    "throw": "It stands",
    "stray coin": "Pick it up",
}


def spoken(card):
    return f"{_RANKS.get(card[:-1], card[:-1])} of {_SUITS[card[-1]]}"


class Newcomer:
    def __init__(self, page, demo, touch=False):
        self.page, self.demo, self._touch = page, demo, touch
        self._aims = cycle(["D3", "C2", "D3", "E2", "C3", "E3"])
        self.guide = page.locator("#guide")

    def sees(self, words):
        expect(self.guide).to_contain_text(re.compile(words, re.IGNORECASE))

    def hit(self, target, **options):
        (target.tap if self._touch else target.click)(**options)

    def button(self, name):
        return self.page.locator("button", has_text=re.compile(name.replace(" ", " ?")))

    def drawn(self, label):
        """A button on the mat. A search by role would work through every pip of every card."""
        return self.page.locator(f'.mat [role=button][aria-label^="{label}"]')

    def card(self, card):
        return self.drawn(spoken(card))

    def acting(self):
        """Waits, on leaving, until the simulator has taken the page's action."""
        return self.page.expect_response("**/api/sim/actions")

    def do(self, name, **options):
        with self.acting():
            self.hit(self.button(name), **options)

    def answer(self, name, state):
        """Some questions leave by themselves, so a button that has gone is no failure: look again."""
        with suppress(NeverShown):
            self.do(name, timeout=10_000)
            self.demo.wait_for("state", lambda now: now["revision"] != state["revision"])
            self.demo.wait_for("sim/world", lambda world: not (world["busy"] or world["answering"]))

    def play_until(self, reached):
        """Makes ordinary moves until `reached(state, task)`, which is asked whenever a person is due."""
        for _ in range(_MOST_MOVES):
            state, task, *move = self._wait_for_a_task()
            if reached(state, task):
                return state, *move
            self._make_usual_move(state, task, *move)
        raise AssertionError(f"The game goes round in circles: {self.guide.inner_text()}")

    def _wait_for_a_task(self):
        for waited in patiently():
            world, state = self.demo.get("sim/world"), self.demo.get("state")
            if task := _task(world, state, given_up=waited > _GIVE_UP_SECONDS):
                return state, *task
        raise AssertionError(f"Nobody is asked to do anything: {self.guide.inner_text()}")

    def _make_usual_move(self, state, task, player=None, hand=()):
        if task == "discard":
            self.take_up(player, hand)
            for card in hand[:2]:
                self.hit(self.card(card))
            self.do("^Discard")
        elif task == "lay":
            self.take_up(player, hand)
            self.hit(self.card(hand[0]))
            with self.acting():
                self.hit(self.drawn(f"Lay in {free_slot(self.demo)}"))
        elif task == "toss":
            self.ready_to_toss(player)
            aim = self.pixel(next(self._aims))
            with self.acting():
                (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*aim)
        elif task == "reveal":
            self.do("Turn it over")
            self.demo.wait_for("sim/world", lambda world: not world["busy"])
        else:
            answers = _USUAL_ANSWERS | {"miss": "miss", "check": "Lock it", "unread": "Enter it by hand"}
            self.answer(answers[task], state)

    def take_up(self, player, hand):
        """Two friends each uncover their own cards, and after the discards play with open hands."""
        cover = self.button(f"Show {player.title()}'s cards")
        expect(cover.or_(self.card(hand[0]))).to_be_visible()
        if cover.count():
            expect(self.card(hand[0])).to_have_count(0)
            self.hit(cover if len(hand) > 5 else self.button("Play with open hands"))
        self.sees("discard two|lay a card")
        expect(self.page.locator(".held")).to_have_count(len(hand))

    def ready_to_toss(self, player):
        board = self.demo.get("state")["view"]["board"]
        left = 5 - [*board["paid"], *(coin["thrower"] for coin in board["coins"])].count(player)
        self.sees(f"toss a {'penny' if player == 'red' else 'dime'}.* {left} coins? left")

    def pixel(self, slot):
        self.page.evaluate("scrollTo(0, 0)")
        return _middle(self.page.locator("#stage .slot", has_text=slot))

    def drag(self, target, slot):
        """Returns the action that the page sent."""
        (x, y), (from_x, from_y) = self.pixel(slot), _middle(target)
        path = [(from_x + (x - from_x) * step / 3, from_y + (y - from_y) * step / 3) for step in range(4)]
        with self.acting() as sent:
            (self._swipe if self._touch else self._slide)(path)
        return sent.value.request.post_data_json

    def _slide(self, path):
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for point in path[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def _swipe(self, path):
        session = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(path):
            kind = "touchMove" if index else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def _middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _task(world, state, given_up):
    """What a person is due to do, and for a move the player and their hand. None while they must wait."""
    players = world["players"]
    if world["busy"] or not (players and state.get("view")):
        return None
    for player, hand in players["hands"].items():
        if task := players["tasks"][player]:
            return task, player, hand
    if state["view"]["board"]["turn"] in players["bots"]:
        return None
    if state["asking"]:
        return None if state["asking"]["topic"] in ("notice", "slot", "toss") else (state["asking"]["topic"],)
    if (throw := players["uncounted_throw"]) and (given_up or not throw["on_mat"]):
        return ("miss",)
    if state["step"] == "reveal":
        if any(card["face"] is None for card in world["cards"]):
            return ("reveal",)
        reads_faces = any(card["guesses"] for card in state["seen"]["cards"])
        return ("unread",) if given_up or not reads_faces else None
    return (state["step"],) if state["step"] in ("check", "result") else None
