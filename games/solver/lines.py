"""Turning a search's path into the engine's moves, and tidying them."""

from collections.abc import Sequence

from games.engine import HOME, TURN, Card, IllegalMove, Move, Pile, Position, autoplay, play
from games.engine.automatic import playable_home
from games.engine.moves import apply, landing
from games.engine.text import written


class Line:
    """Moves played through the engine.

    With `autoplay`, each is followed by exactly the moves that safe autoplay makes, so that a player who
    follows the line stays on it whether autoplay is on or off.
    """

    def __init__(self, position: Position, *, autoplay: bool) -> None:
        self.position = position
        self.autoplay = autoplay
        self.moves: list[Move] = []
        self.by_hand = 0

    def play(self, move: Move) -> None:
        self.moves.append(written(move, self.position))
        self.position = play(self.position, move)
        self.by_hand += 1
        if self.autoplay:
            self.position, automatic = autoplay(self.position, move)
            self.moves += automatic

    def send_home(self, cards: int) -> None:
        """Play home, lowest first, each card of this set that can go."""
        while ready := [(card, pile) for pile, card in playable_home(self.position) if cards >> card & 1]:
            self.play(Move(min(ready)[1], HOME))

    def settle(self) -> None:
        """Make the safe moves that are waiting, as they may be in a position that autoplay has not seen."""
        while waiting := autoplay(self.position, TURN)[1]:
            self.play(waiting[0])

    def find(self, card: Card) -> tuple[Pile, int]:
        """The pile that holds a card, and how many cards it would take along, itself included."""
        for pile in self.position.rules.piles:
            if card in (cards := self.position.cards(pile)):
                return pile, len(cards) - cards.index(card)
        raise LookupError(card)


def shortened(position: Position, moves: Sequence[Move]) -> list[Move]:
    """The same line without its loops, and with one move wherever one does the work of two in a row."""
    kept: list[Move] = []
    path, reached = [position], {position: 0}
    for move in moves:
        after = apply(path[-1], move)
        length = reached.get(after)
        if length is None and kept and (direct := _in_one(path[-2], kept[-1], move, after)):
            length, added = len(kept) - 1, [direct]
        elif length is None:
            length, added = len(kept), [move]
        else:
            added = []
        for dropped in path[length + 1 :]:
            del reached[dropped]
        kept[length:], path[length + 1 :] = added, [after] * len(added)
        reached[after] = len(kept)
    return kept


def _in_one(before: Position, first: Move, second: Move, after: Position) -> Move | None:
    if TURN in (first, second) or landing(before, first) != second.source or first.size != second.size:
        return None
    direct = Move(first.source, second.target, first.size)
    try:
        return written(direct, before) if play(before, direct) == after else None
    except IllegalMove:
        return None


def check_win(position: Position, moves: Sequence[Move]) -> None:
    """Replay a line through the engine. Any failure here is a fault in the solver."""
    for move in moves:
        position = play(position, move)
    if not position.is_won:
        raise RuntimeError("The solver's line does not win.")
