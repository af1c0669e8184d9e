"""From a position to what a player may see, and where each card may go. No hidden card gets past here."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import HOME, Card, Kind, Move, Pile, Position, Rules
from games.engine.advice import best_move, is_stuck, needed_at_home
from games.engine.automatic import finishing_moves
from games.engine.cards import CARDS_BY_CODE, KING
from games.engine.moves import movable_run, moves_from
from games.models import Game

from .actions import Step

WASTE_SHOWN = 3
STOCK_SHOWN = 2
DEAD_MANS_HAND = tuple(CARDS_BY_CODE[code] for code in ("8S", "AC", "AS", "8C"))


class Grip(NamedTuple):
    """A card that can be picked up, with the cards on it."""

    targets: tuple[Pile, ...]
    best: Pile | None


class PileView(NamedTuple):
    pile: Pile
    size: int = 0
    backs: int = 0
    faces: tuple[Card, ...] = ()  # top card last
    grips: tuple[Grip, ...] = ()  # for the top card first


class Layout(NamedTuple):
    piles: list[PileView]
    needed: set[Card]
    can_turn: bool
    playable: bool


def layout(position: Position, *, playable: bool = False, covered: bool = False) -> Layout:
    rules = position.rules
    if covered:
        return Layout([PileView(pile) for pile in rules.piles], set(), can_turn=False, playable=False)
    sources = rules.sources() if playable else ()
    piles = [_view(position, pile, pile in sources) for pile in rules.piles]
    return Layout(piles, needed_at_home(position) if playable else set(), position.can_turn, playable)


def _view(position: Position, pile: Pile, is_source: bool) -> PileView:
    cards = position.cards(pile)
    if pile.kind is Kind.STOCK:
        return PileView(pile, len(cards), backs=min(len(cards), STOCK_SHOWN))
    backs = position.face_down[pile.slot] if pile.kind is Kind.COLUMN else 0
    faces = cards[-WASTE_SHOWN:] if pile.kind is Kind.WASTE else cards[backs:]
    return PileView(pile, len(cards), backs, faces, _grips(position, pile) if is_source and cards else ())


def _grips(position: Position, source: Pile) -> tuple[Grip, ...]:
    run = movable_run(position, source)
    by_size: list[list[Move]] = [[] for _ in run]
    for move in moves_from(position, source):
        by_size[move.size - 1].append(move)

    def landing(move: Move) -> Pile:
        return (move.target == HOME and position.foundation_for(run[-1])) or move.target

    return tuple(
        Grip(tuple(map(landing, moves)), (best := best_move(position, moves)) and landing(best))
        for moves in by_size
    )


def sample_run(rules: Rules, choice: int) -> list[Card]:
    """Four cards that build under these rules, to picture the game by."""
    run = [Card.of(KING - 2 * (choice % 5), (3 - choice) % 4)]
    while len(run) < 4:
        run.append(max(card for card, onto in rules.builds if onto == run[-1]))
    return run


class Table:
    """A game as its player sees it."""

    def __init__(self, game: Game) -> None:
        self.game, self.position = game, game.position
        self.live = not (game.is_over or game.paused)
        self.layout = layout(self.position, playable=self.live, covered=game.paused)
        self.stuck = self.live and is_stuck(self.position)
        self.run_limit = game.rules.run_limit(self.position) if self.live else None
        self.score = game.scoring.show(game.score) if game.scoring else ""

    @property
    def allowed(self) -> list[str]:
        """The controls that would do something now."""
        game, live = self.game, self.live
        offers = {
            "move": live,
            "undo": live and game.ply > 0,
            "restart": live and game.ply > 0,
            "redo": live and game.ply < game.last_ply,
            "finish": live and finishing_moves(self.position),
            "pause": live and game.pk,
            "resume": game.paused,
            "give-up": game.pk and not game.is_over,
        }
        return [action for action, offered in offers.items() if offered]


def brings_dead_mans_hand(steps: Sequence[Step]) -> bool:
    """Whether a step brings the four cards together, in the cells or on top of the foundations."""

    def shows(position: Position) -> bool:
        return all(card in position.cells for card in DEAD_MANS_HAND) or all(
            card.rank in position.foundations[card.suit :: 4] for card in DEAD_MANS_HAND
        )

    return any(shows(step.after) and not shows(step.before) for step in steps)
