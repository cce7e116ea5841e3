"""A King Lear player that counts cards and looks one round ahead.

It shares a pile with each opponent, and they share the far one. So it wins outright exactly when
the far pile holds fewer points than each of its own.
"""

import math
from collections.abc import Mapping, Sequence

from tosstable_scoring.bot import Bot
from tosstable_scoring.cards import Card
from tosstable_scoring.king_lear.moves import Move, Open, Pair, Turn
from tosstable_scoring.king_lear.pieces import BANK, NUMBER_CARDS, Pile, PileName, Seat
from tosstable_scoring.king_lear.state import Board, View
from tosstable_scoring.king_lear.turns import take_turn

_OPPONENT_BANKS = 0.3
"""How often an opponent who can Bank is expected to."""
_CARD_WAITS = 0.5
"""How often a waiting card is still there when the turn comes round."""


class KingLearBot(Bot[View, Move]):
    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        unseen = set(NUMBER_CARDS) - view.board.played - set(view.hand)
        turns = [move for move in moves if isinstance(move, Turn)]
        self.random.shuffle(turns)
        return max(turns, key=lambda move: _promise(view, move, sorted(unseen)))


def _promise(view: View, move: Turn, unseen: Sequence[Card]) -> float:
    """The chance of winning after the move, counting the Banks that each waiting card invites."""
    board, seat = take_turn(view.board, move), move.player
    hand = [card for card in view.hand if not (isinstance(move, Open | Pair) and card == move.card)]
    points = {name: pile.points for name, pile in board.piles.items()}
    if board.finished:
        return _win_chance(seat, points, cards_left=0)
    cards_left = len(unseen) + len(hand)
    now = _win_chance(seat, points, cards_left)

    def gain(name: PileName, pile: Pile, card: Card) -> float:
        banked = sum(each.rank for each in (card, pile.waiting) if each and pile.keeps(each))
        return _win_chance(seat, {**points, name: points[name] + banked}, cards_left) - now

    theirs, mine = 0.0, 0.0
    for name, pile in board.piles.items():
        theirs += sum(gain(name, pile, card) for card in unseen if pile.total_with(card) == BANK)
        mine = max([mine, *(gain(name, pile, card) for card in hand if pile.total_with(card) == BANK)])
    return now + _OPPONENT_BANKS * _share_in_hands(board, len(unseen)) * theirs + _CARD_WAITS * mine


def _share_in_hands(board: Board, unseen: int) -> float:
    """The chance that an opponent holds any one unseen card."""
    return 1 - board.cards_to_draw / unseen if unseen else 0.0


def _win_chance(seat: Seat, points: Mapping[PileName, int], cards_left: int) -> float:
    far = next(total for name, total in points.items() if name not in seat.piles)
    swing = 0.1 + 1.2 * math.sqrt(cards_left)
    return math.prod(0.5 + 0.5 * math.tanh((points[name] - far - 0.5) / (2 * swing)) for name in seat.piles)
