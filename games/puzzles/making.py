"""Finding a puzzle in a position. Only a worker's processes call this."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

from games.coach import searches, simple_play
from games.deals import dealing, policy
from games.engine import HOME, Card, Kind, Move, Pile, Position, deal, legal_moves
from games.engine.advice import needed_at_home, preference
from games.engine.cards import KING
from games.engine.catalogue import GAMES
from games.engine.goals import Aim, Goal
from games.engine.moves import apply, moves_from, shape
from games.formats.snapshot import unpack
from games.models import PlayedMove, Win
from games.solver import Verdict

FEWEST_MOVES, MOST_MOVES = 3, 8
# The search ends with the last whole count of moves that fits in this many positions.
MOST_POSITIONS = 1500
GREEDY_TRIES = 4
LATEST_WINS = 200
QUICKLY = searches.Allowance(0.2, 100_000)


class Found(NamedTuple):
    position: Position
    goal: Goal
    answer: tuple[Move, ...]


def played_position(random: Random, *, by_players: bool = False) -> Position | None:
    """From a player's win, or from the solver's own game. Never from a daily or a race that is still open."""
    games = [rules for rules in GAMES.values() if not rules.hides_cards and rules.piles_of[Kind.CELL]]
    if by_players:
        wins = Win.objects.filter(deal__variant__in=[rules.key for rules in games])
        latest = list(
            wins.exclude(deal__in=policy.open_contests())
            .order_by("-pk")
            .values_list("game", flat=True)[:LATEST_WINS]
        )
        entries = (
            list(PlayedMove.objects.filter(game=random.choice(latest)).select_related("game"))
            if latest
            else []
        )
        entry = random.choice(entries) if entries else None
        return unpack(entry.snapshot, entry.game.rules) if entry else None
    # FreeCell, the first, is the game that most people know. Dailies are numbered beyond this range.
    opening = deal(random.choice([games[0]] * len(games) + games), random.randint(1, dealing.RANDOM_NUMBERS))
    line = searches.search(opening, QUICKLY).moves
    return random.choice(list(accumulate(line, apply, initial=opening))[:-1]) if line else None


def puzzle_in(position: Position, random: Random) -> Found | None:
    goals = list(shortest_lines(position))
    random.shuffle(goals)
    # A win is the rarest goal, so it is tried first.
    for goal, line in sorted(goals, key=lambda each: each[0].aim is not Aim.WIN):
        if goal.moves < FEWEST_MOVES or greedy_play_solves(position, goal):
            continue
        *_, end = accumulate(line, apply, initial=position)
        if searches.search(end, QUICKLY).verdict is Verdict.WINNABLE:
            return Found(position, goal, line)
    return None


def shortest_lines(start: Position) -> Iterator[tuple[Goal, tuple[Move, ...]]]:
    """Each goal within reach, with the fewest moves that meet it: a breadth-first search of every move."""
    met: set[tuple[Aim, Card | None]] = {(Aim.EMPTY_COLUMN, None)} if not all(start.columns) else set()
    seen = {shape(start)}
    level: list[tuple[Position, tuple[Move, ...]]] = [(start, ())]
    for count in range(1, MOST_MOVES + 1):
        following = []
        for position, line in level:
            for move in legal_moves(position):
                after = apply(position, move)
                if (key := shape(after)) in seen:
                    continue
                seen.add(key)
                following.append((after, (*line, move)))
                for aim, card in _aims_met(position, move, after):
                    if (aim, card) not in met:
                        met.add((aim, card))
                        yield Goal(aim, count, card), (*line, move)
            if len(seen) > MOST_POSITIONS:
                return
        level = following


def _aims_met(before: Position, move: Move, after: Position) -> Iterator[tuple[Aim, Card | None]]:
    if move.target == HOME:
        yield (Aim.WIN, None) if after.is_won else (Aim.CARD_HOME, before.cards(move.source)[-1])
    if not all(after.columns):
        yield Aim.EMPTY_COLUMN, None


def greedy_play_solves(start: Position, goal: Goal) -> bool:
    """By simple play, or by only ever taking the top cards off whichever pile is in the way."""
    diggers: list[Pile | None] = [
        pile for pile in start.rules.sources if pile.kind is Kind.COLUMN and not goal.card
    ] or [None]
    for seed in range(GREEDY_TRIES):
        position, seen, random = start, {shape(start)}, Random(seed)
        while len(seen) <= goal.moves and (move := simple_play.choice(position, seen, random)):
            position = apply(position, move)
            seen.add(shape(position))
            if goal.is_met(position):
                return True
    return any(_digging_solves(start, goal, column) for column in diggers)


def _digging_solves(position: Position, goal: Goal, column: Pile | None) -> bool:
    rules = position.rules
    for _ in range(goal.moves):
        source, most = column, KING
        if goal.card:
            needed = next(card for card in needed_at_home(position) if card.suit == goal.card.suit)
            source = next(pile for pile in rules.sources if needed in position.cards(pile))
            most = position.cards(source)[::-1].index(needed)
        assert source
        moves = [
            move
            for move in moves_from(position, source)
            if (move.size <= most if most else move.target == HOME)
        ]
        if not moves:
            return False
        position = apply(position, min(moves, key=lambda move: (-move.size, preference(position, move))))
        if goal.is_met(position):
            return True
    return False
