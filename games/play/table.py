"""From a position to what a player may see, and where each card may go. No hidden card gets past here."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from games.deals import policy
from games.engine import Card, Kind, Move, Pile, Position
from games.engine.advice import figures, needed_at_home, preference
from games.engine.automatic import finishing_moves
from games.engine.cards import CARDS_BY_CODE
from games.engine.dead_ends import is_stuck, turns_in_a_pass
from games.engine.layout import Spot
from games.engine.moves import landing, movable_run, moves_from
from games.engine.position import Step
from games.models import Game

DEAD_MANS_HAND = tuple(CARDS_BY_CODE[code] for code in ("8S", "AC", "AS", "8C"))


class Destinations(NamedTuple):
    """Where a card can go, with the cards on it."""

    targets: tuple[Pile, ...] = ()  # the best first
    is_tapped: bool = False  # a tap sends it to the first


NOWHERE = Destinations()


class PileView(NamedTuple):
    spot: Spot
    size: int = 0
    backs: int = 0
    faces: tuple[Card, ...] = ()  # top card last
    destinations: tuple[Destinations, ...] = ()  # for each card that can be picked up, the top one first
    wants: tuple[Card, ...] = ()  # any of these comes next


class BoardView(NamedTuple):
    piles: list[PileView]
    needed: set[Card]
    can_turn: bool
    playable: bool


def board_view(position: Position, *, playable: bool = False, covered: bool = False) -> BoardView:
    rules = position.rules
    if covered:
        return BoardView(
            [PileView(spot) for spot in rules.layout.spots], set(), can_turn=False, playable=False
        )
    sources = rules.sources if playable else ()
    piles = [_view(position, spot, spot.pile in sources) for spot in rules.layout.spots]
    needed = needed_at_home(position).union(*[view.wants for view in piles]) if playable else set()
    return BoardView(piles, needed, position.can_turn, playable)


def _view(position: Position, spot: Spot, is_source: bool) -> PileView:
    wants = position.rules.group_of[spot.pile.kind].wants(position, spot.pile) if spot.shows_wants else ()
    if not (cards := position.cards(spot.pile)):
        return PileView(spot, wants=wants)
    hidden = position.hidden(spot.pile)
    lowest = max(len(cards) - spot.shown, 0) if spot.shown else 0
    destinations = _destinations(position, spot.pile) if is_source else ()
    faces = cards[max(hidden, lowest) :]
    return PileView(spot, len(cards), max(hidden - lowest, 0), faces, destinations, wants)


def _destinations(position: Position, source: Pile) -> tuple[Destinations, ...]:
    run = movable_run(position, source)
    by_size: list[list[Move]] = [[] for _ in run]
    for move in moves_from(position, source):
        # A pair has a size of 2, but only one card is picked up.
        by_size[min(move.size, len(run)) - 1].append(move)
    found = []
    for moves in by_size:
        if not moves:
            found.append(NOWHERE)
            continue
        ranks = [preference(position, move) for move in moves]
        ranked = sorted(zip([rank or 0 for rank in ranks], moves, strict=True))
        targets = [landing(position, move) for _, move in ranked]
        # Where a click plays a card at once, it must not make the player's choice.
        is_choice = len(moves) > 1 and position.rules.layout.one_tap
        found.append(Destinations(tuple(targets), None not in ranks and not is_choice))
    return tuple(found)


class Table:
    """A game as its player sees it."""

    def __init__(self, game: Game) -> None:
        self.game, self.position = game, (position := game.position)
        rules, scoring = position.rules, game.scoring
        self.live = not (game.is_over or game.paused)
        self.board_view = board_view(position, playable=self.live, covered=game.paused)
        # None where the coach must finish the check.
        self.stuck = self.live and (game.is_stuck or is_stuck(position, stock_seen=game.stock_seen))
        # A whole pass has gone by with no card played.
        self.stalled = (
            self.live and game.in_a_row < -1 and -game.in_a_row >= (turns_in_a_pass(position) or inf)
        )
        self.score = scoring.show(game.score) if scoring else ""
        self.figures = [] if game.is_over else figures(position)
        self.run = max(game.in_a_row, 0) if rules.layout.counts_run else None

    @property
    def allowed(self) -> list[str]:
        """The controls that would do something now."""
        game, live, is_puzzle = self.game, self.live, bool(self.game.goal_key)
        offers = {
            "move": live,
            "undo": live and game.ply > 0 and not is_puzzle,
            "restart": live and game.ply > 0 and not is_puzzle,
            "redo": live and game.ply < game.last_ply,
            "finish": live and not is_puzzle and finishing_moves(self.position),
            "pause": live and game.pk and policy.may_pause(game),
            "resume": game.paused,
            "give-up": (game.pk or is_puzzle) and not game.is_over,
        }
        return [action for action, offered in offers.items() if offered]


def brings_dead_mans_hand(steps: Sequence[Step]) -> bool:
    """Whether a step brings the four cards together, in the cells or on top of the foundations."""

    def shows(position: Position) -> bool:
        tops = ({cards[-1] for cards in position.of(kind) if cards} for kind in (Kind.CELL, Kind.FOUNDATION))
        return any(each.issuperset(DEAD_MANS_HAND) for each in tops)

    return any(shows(step.after) and not shows(step.before) for step in steps)
