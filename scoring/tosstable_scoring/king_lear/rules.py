"""King Lear behind the engine's interface: setting up, and the hands."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from tosstable_scoring.cards import Card
from tosstable_scoring.errors import IllegalMove
from tosstable_scoring.game import Game, Outcome
from tosstable_scoring.king_lear.moves import Deal, Move, Open, Pair, PlaceKings, parse_move
from tosstable_scoring.king_lear.pieces import HAND_SIZE, KINGS, NUMBER_CARDS, Pile, PileName, Seat
from tosstable_scoring.king_lear.state import Board, Secrets, State, View
from tosstable_scoring.king_lear.turns import require_turn, take_turn, turns_with


class KingLear(Game[State, Move, View]):
    name = "king-lear"
    title = "King Lear"
    seats = tuple(seat.value for seat in Seat)

    def start(self) -> State:
        return State()

    def parse(self, words: Sequence[str]) -> Move:
        return parse_move(words)

    def apply(self, state: State, move: Move) -> State:
        if isinstance(move, PlaceKings):
            return replace(state, board=_place_kings(state.board, move.kings))
        if isinstance(move, Deal):
            if state.secrets or state.board.last:
                raise IllegalMove("The cards are dealt once, before play.")
            return replace(state, secrets=_deal(move.deck))
        require_turn(state.board, move.player)
        secrets = state.secrets
        if secrets and isinstance(move, Open | Pair):
            secrets = _play_and_draw(secrets, move.player, move.card)
        return State(take_turn(state.board, move), secrets)

    def chance(self, state: State, random: Random) -> Move | None:
        if state.board.last:
            return None
        if state.board.turn is None:
            return PlaceKings(tuple(random.sample(KINGS, len(KINGS))))
        return None if state.secrets else Deal(tuple(random.sample(NUMBER_CARDS, len(NUMBER_CARDS))))

    def legal_moves(self, state: State, seat: str) -> tuple[Move, ...]:
        """With the hands unseen, a player may hold any card that has not been played."""
        board, player = state.board, Seat(seat)
        if player is not board.turn:
            return ()
        if state.secrets:
            return tuple(turns_with(board, player, state.secrets.hands[player]))
        unplayed = sorted(set(NUMBER_CARDS) - board.played) if board.hand_sizes[player] else []
        return tuple(turns_with(board, player, unplayed))

    def view(self, state: State, seat: str | None = None) -> View:
        player = None if seat is None else Seat(seat)
        return View(state.board, player, state.secrets.hands[player] if player and state.secrets else ())

    def outcome(self, state: State) -> Outcome:
        scores = {seat.value: score for seat, score in state.board.scores.items()}
        return Outcome.highest_wins(scores, state.board.finished)


def _place_kings(board: Board, kings: tuple[Card, ...]) -> Board:
    if board.turn or board.last:
        raise IllegalMove("The Kings are already placed.")
    if sorted(kings) != sorted(KINGS):
        raise IllegalMove("Name each of the four Kings once: piles a, b and c, then the spare.")
    dealt = dict(zip(PileName, kings, strict=False))
    starter = next(seat for seat in Seat if len({dealt[name].colour for name in seat.piles}) == 1)
    return Board({name: Pile((king,)) for name, king in dealt.items()}, spare=kings[-1], turn=starter)


def _deal(deck: tuple[Card, ...]) -> Secrets:
    if sorted(deck) != sorted(NUMBER_CARDS):
        faults = [f"has {card}" for card in deck if card not in NUMBER_CARDS]
        faults += [f"has {card} twice" for card in NUMBER_CARDS if deck.count(card) > 1]
        faults += [f"lacks {card}" for card in NUMBER_CARDS if card not in deck]
        raise IllegalMove(f"The deck is Ace to 10 of each suit, 40 cards, and this one {faults[0]}.")
    hands = {seat: deck[index * HAND_SIZE :][:HAND_SIZE] for index, seat in enumerate(Seat)}
    return Secrets(hands, deck[HAND_SIZE * len(Seat) :])


def _play_and_draw(secrets: Secrets, player: Seat, card: Card) -> Secrets:
    if card not in secrets.hands[player]:
        raise IllegalMove(f"{player.upper()} does not hold {card}.")
    hand = (*(held for held in secrets.hands[player] if held != card), *secrets.draw_pile[:1])
    return Secrets({**secrets.hands, player: hand}, secrets.draw_pile[1:])
