"""How the OLED tells a game of King Lear. Every line fits 21 characters."""

from tosstable_scoring.cards import Card
from tosstable_scoring.king_lear.moves import Open, Pair, Pass, Switch, Turn
from tosstable_scoring.king_lear.pieces import Seat
from tosstable_scoring.king_lear.state import Board


def score_line(board: Board) -> str:
    scores = [f"{seat.upper()}:{score}" for seat, score in board.scores.items()]
    return ("  " if max(board.scores.values()) < 100 else " ").join(scores)


def kings_line(board: Board) -> str:
    return "  ".join(f"{name} {pile.kings[0].symbol}" for name, pile in board.piles.items())


def suit_name(card: Card) -> str:
    """For wherever the suit decides: the small ♠ and ♣ differ by a few pixels."""
    return card.suit.name.lower()


def own_piles(player: Seat) -> str:
    return " and ".join(player.piles)


def told(move: Turn) -> str:
    who = move.player.upper()
    match move:
        case Open(_, card, pile):
            return f"{who} opened {card.symbol} on {pile}"
        case Pair(_, card, pile):
            return f"{who} paired {card.symbol} on {pile}"
        case Switch(player):
            return f"{who} switched {own_piles(player)}"
        case Pass():
            return f"{who} passed"
