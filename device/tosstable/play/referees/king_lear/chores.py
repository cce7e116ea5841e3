"""Reminds the players to clear a pair away and move a King. Play need not wait for either."""

from tosstable.messages.arena import Arena
from tosstable.messages.observation import Observation
from tosstable.messages.screen import Screen
from tosstable.play.referees.king_lear.findings import Lying
from tosstable.play.referees.king_lear.piles_seen import cards_in, sure_kings
from tosstable.play.referees.king_lear.wording import score_line, suit_name
from tosstable_scoring.king_lear.state import Board


def chore(board: Board, arena: Arena, seen: Observation, lying: Lying) -> Screen | None:
    clearing, king = _clearing(board, lying), _king_to_move(board, arena, seen)
    if clearing:
        return Screen("CLEAR PAIR", (*filter(None, (clearing, king)), score_line(board)))
    if king:
        return Screen("MOVE KING", (king, "OK: it is there", score_line(board)))
    for card in seen.cards:
        if card.guesses and card.slot not in arena.slots:
            return Screen("STRAY CARD", (f"{card.slot} is on no pile", "OK: ignore it", score_line(board)))
    return None


def _clearing(board: Board, lying: Lying) -> str | None:
    for name, pile in board.piles.items():
        here = [card for card, on in lying if on is name]
        fates = {"Bank": pile.banked, "Discard": board.discards}
        groups = {verb: [card.symbol for card in here if card in fate] for verb, fate in fates.items()}
        if words := ", ".join(f"{verb} {' '.join(cards)}" for verb, cards in groups.items() if cards):
            return words.replace(", D", ", d")
    return None


def _king_to_move(board: Board, arena: Arena, seen: Observation) -> str | None:
    """A King that the camera is unsure of is taken to be the right one."""
    in_view = sure_kings(seen, arena.slots)
    for name, pile in board.piles.items():
        slots = arena.piles[name].kings
        too_few = len(cards_in(seen, slots)) < len(pile.kings)
        for king in reversed(pile.kings):
            if king not in sure_kings(seen, slots) and (too_few or king in in_view):
                return f"King of {suit_name(king)} to {name}"
    return None
