"""Finding a puzzle in a position. Only a worker's processes call this."""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from games.coach import searches
from games.deals import dealing, policy
from games.engine import HOME, Card, Kind, Move, Pile, Position, Rules, deal
from games.engine.advice import needed_at_home, preference
from games.engine.cards import KING
from games.engine.catalogue import options_key
from games.engine.goals import Aim, Goal, settled
from games.engine.moves import apply, every_move, moves_from, shape
from games.formats.snapshot import unpack
from games.models import PlayedMove, Win
from games.solver import Verdict, simple_play

FEWEST_MOVES, MOST_MOVES = 3, 8
# The search ends with the last whole count of moves that fits in this many positions.
MOST_POSITIONS = 1500
STARTS_DRAWN, STARTS_TRIED = 20, 2
GREEDY_TRIES = 4
LATEST_WINS = 200
QUICKLY = searches.Allowance(0.2, 100_000)


class Found(NamedTuple):
    position: Position
    goal: Goal
    answer: tuple[Move, ...]


def won_game(rules: Rules, random: Random, *, by_players: bool = False) -> list[Position]:
    """The positions of a player's win, or of the solver's. Never of a daily or a race that is still open."""
    if by_players:
        wins = Win.objects.filter(deal__variant=rules.key, options=options_key(rules))
        latest = wins.exclude(deal__in=policy.open_contests()).order_by("-pk").values_list("game", flat=True)
        games = list(latest[:LATEST_WINS])
        log = PlayedMove.objects.filter(game=random.choice(games)) if games else PlayedMove.objects.none()
        return [unpack(snapshot, rules) for snapshot in log.values_list("snapshot", flat=True)]
    # Dailies are numbered beyond this range.
    opening = deal(rules, random.randint(1, dealing.RANDOM_NUMBERS))
    line = searches.search(opening, QUICKLY).moves
    return list(accumulate(line, apply, initial=opening)) if line else []


def puzzle_in(game: list[Position], aim: Aim, random: Random) -> Found | None:
    """It is looked for a few moves before the game itself met such a goal."""
    ends = [at for at, pair in enumerate(pairwise(game), 1) if _goals_met(*pair, aim)]
    starts = sorted({at for end in ends for at in range(max(end - MOST_MOVES, 0), end - FEWEST_MOVES + 1)})
    drawn = [game[at] for at in random.sample(starts, min(len(starts), STARTS_DRAWN))]
    # With few moves to choose from, the search gets further and the puzzle is tighter.
    drawn.sort(key=lambda each: len(every_move(each)))
    # So near a win a search is small, and few endings are puzzles.
    for position in drawn if aim is Aim.WIN else drawn[:STARTS_TRIED]:
        goals = list(shortest_lines(position, aim))
        random.shuffle(goals)
        for goal, line in goals:
            if goal.moves < FEWEST_MOVES or greedy_play_solves(position, goal):
                continue
            if searches.search(reduce(apply, line, position), QUICKLY).verdict is Verdict.WINNABLE:
                return Found(position, goal, line)
    return None


def shortest_lines(start: Position, aim: Aim) -> Iterator[tuple[Goal, tuple[Move, ...]]]:
    """Each goal within reach, with the fewest moves that meet it: a breadth-first search of every move."""
    met: set[Card | None] = set()
    seen = {shape(start)}
    level: list[tuple[Position, tuple[Move, ...]]] = [(start, ())]
    for count in range(1, MOST_MOVES + 1):
        following = []
        for position, line in level:
            for move in every_move(position):
                after = apply(position, move)
                if (key := shape(after)) in seen:
                    continue
                seen.add(key)
                following.append((after, (*line, move)))
                for card in _goals_met(start, after, aim) - met:
                    met.add(card)
                    yield Goal(aim, count, card), (*line, move)
                    if not card:
                        return
            if len(seen) > MOST_POSITIONS:
                return
        level = following


def _goals_met(before: Position, after: Position, aim: Aim) -> set[Card | None]:
    """Those met after and not before, each by its card, or as None if it names none."""
    if aim in (Aim.WIN, Aim.EMPTY_COLUMN):
        goal = Goal(aim, 0)
        return {None} if goal.is_met(after) and not goal.is_met(before) else set()
    gained = settled(after) - settled(before)
    return {card for card in gained if aim is not Aim.RUN or card.rank == after.rules.ranks}


def greedy_play_solves(start: Position, goal: Goal) -> bool:
    """By simple play, or by only ever taking the top cards off whichever pile is in the way."""
    for seed in range(GREEDY_TRIES):
        position, seen, random = start, {shape(start)}, Random(seed)
        while len(seen) <= goal.moves and (move := simple_play.choice(position, seen, random)):
            position = apply(position, move)
            seen.add(shape(position))
            if goal.is_met(position):
                return True
    if goal.aim is Aim.EMPTY_COLUMN:
        return any(_digging_solves(start, goal, column) for column in start.rules.piles_of[Kind.COLUMN])
    return goal.aim is Aim.CARD_HOME and _digging_solves(start, goal, None)


def _digging_solves(position: Position, goal: Goal, column: Pile | None) -> bool:
    rules = position.rules
    for _ in range(goal.moves):
        source, most = column, KING
        if goal.card:
            wanted = sorted(card for card in needed_at_home(position) if card.suit == goal.card.suit)
            if not wanted:
                return False
            needed = goal.card if goal.card in wanted else wanted[0]
            source = next((pile for pile in rules.sources if needed in position.cards(pile)), None)
            if not source:
                return False
            most = position.cards(source)[::-1].index(needed)
        assert source
        moves = [
            move
            for move in moves_from(position, source)
            if (move.size <= most if most else move.target == HOME)
        ]
        if not moves:
            return False
        position = apply(position, min(moves, key=lambda move: (-move.size, preference(position, move) or 0)))
        if goal.is_met(position):
            return True
    return False
