"""Plays the demo's table through its API, to bring a page to the moment that is wanted."""

NEAR_THE_MIDDLE = ["C3", "E3", "D2", "D4", "C2", "E2", "C4", "E4", "B3", "F3"]


def next_task(demo):
    """Waits for a person to have something to do. Returns the player, the task and their hand."""

    def due(world):
        players = world["players"] or {"hands": {}}
        return [
            (who, players["tasks"][who], hand)
            for who, hand in players["hands"].items()
            if players["tasks"][who]
        ]

    return due(_helping_until(demo, "sim/world", due))[0]


def reveal(demo):
    demo.act("reveal")
    return _helping_until(demo, "state", lambda state: state["step"] == "result")


def _helping_until(demo, path, holds):
    """The camera may ask about a card, as it may of anyone."""

    def holds_or_help(answer):
        if not holds(answer) and (demo.get("state")["asking"] or {}).get("topic") in (
            "face",
            "colour",
            "rank",
        ):
            demo.act("answer")
        return holds(answer)

    return demo.wait_for(path, holds_or_help)


def free_slot(demo):
    open_slots = demo.get("state")["view"]["board"]["open_slots"]
    return next(slot for slot in (*NEAR_THE_MIDDLE, *open_slots) if slot in open_slots)


def lay_out(demo):
    """Discards and lays for every person. Returns the player who may then toss."""
    while True:
        player, task, hand = next_task(demo)
        if task == "toss":
            return player
        if task == "discard":
            demo.act("discard", player=player, cards=hand[:2])
        else:
            demo.act("lay", player=player, card=hand[0], slot=free_slot(demo))


def between(demo, *slots):
    """The middle of the cards in these slots, as they really lie."""
    places = [card["at"] for card in demo.get("sim/world")["cards"] if card["slot"] in slots]
    return [sum(axis) / len(places) for axis in zip(*places, strict=True)]


def place_coin(demo, at):
    """The next player's coin, put down by hand so that it knocks no other."""
    player, _, _ = next_task(demo)
    counted = len(demo.get("state")["view"]["board"]["thrown"])
    demo.act("put_coin", kind={"red": "penny", "black": "dime"}[player], at=at)
    demo.wait_for("state", lambda state: len(state["view"]["board"]["thrown"]) > counted)


def press_ok(demo):
    revision = demo.wait_for("state", lambda state: state["takes_ok"])["revision"]
    demo.act("press", press="ok")
    return demo.wait_for("state", lambda state: state["revision"] != revision)


def miss_the_rest(demo):
    while demo.get("state")["step"] == "toss":
        press_ok(demo)
