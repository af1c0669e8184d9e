"""How did a finished game go? A value for each position, and the few moments that mattered."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from math import sqrt
from statistics import fmean, stdev
from time import thread_time
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.background import queues
from games.deals.policy import Access, Help
from games.engine import Position, Rules
from games.engine.moves import apply, shape
from games.formats import read_move, write_moves
from games.formats.snapshot import pack, unpack
from games.models import Game, Job
from games.solver import odds
from games.solver.fair.regret import regret
from games.solver.fair.view import view_of

from . import jobs, searches, way_back
from .advice import REMEMBERED, in_ten
from .lines import key_of, last_move_in_words

# A longer game is sampled, so that its review takes no longer.
MOST_POINTS = 300
SHORT_LINE = searches.Allowance(0.1, 15_000)
MOST_MOMENTS, FEWEST_WASTED = 3, 3
# Shares of the player's prospects: for one move, and for the whole game.
MISTAKE, SLIP, ADDED_UP = 0.3, 0.1, 0.2
# A chance, or a fall in it, that is worth speaking of.
REAL_CHANCE = 0.2


class Turn(NamedTuple):
    """A position that the player stood in."""

    ply: int
    at: int  # the count of moves, automatic ones included
    position: Position
    move: str  # the one made from it, if any
    stock_seen: bool
    value: float | None = None  # once it is judged; None where no win was found

    @property
    def has_unseen(self) -> bool:
        return odds.has_unseen(self.position, stock_seen=self.stock_seen)


class Moment(NamedTuple):
    turn: Turn
    kind: str  # "mistake", "slip", "detour", "luck", or "lost" for a losing move that is not blamed
    words: str
    better: str  # move text
    weight: float


def ask(game: Game) -> None:
    access = Access.to(game)
    access.require(_help(game))
    if not (job := _job(game, access)) or job.has_failed:
        jobs.require_room(player=game.player)
        access.grant(_help(game))
        jobs.submit("review", game.opening, access, game=game, queue=queues.reviews.name)


def work(job: Job) -> None:
    """First the graph, so that the page soon has something to show; then the turning point, and par."""
    assert job.game
    game, points = job.game, job.answer.setdefault("points", [])
    searches.compile_for(game.rules)
    turns, deadline = _turns(game), thread_time() + way_back.SLICE_SECONDS
    for turn in [*turns[: -1 : 1 + game.ply // MOST_POINTS], turns[-1]][len(points) :]:
        jobs.check()
        blame = _blame(turn, turns, job.answer.setdefault("hinted", [])) if turn.has_unseen else {}
        points.append({"ply": turn.ply, **_value(turn), **blame})
        if thread_time() > deadline:
            raise jobs.Later(queues.reviews)
    job.answer |= {} if game.status == Game.Status.WON else way_back.turning_point(game)
    searches.analyse_deal(game.opening)


def tell(game: Game) -> "Review":
    return Review(game, _job(game, Access.to(game)))


def _job(game: Game, access: Access) -> Job | None:
    return jobs.own("review", access).filter(game=game).first() if access.has(_help(game)) else None


def _help(game: Game) -> Help:
    """The review of a loss shows a winning move."""
    return Help.REVIEW_OF_WIN if game.status == Game.Status.WON else Help.REVIEW


def _measure(rules: Rules) -> str:
    """What the graph shows."""
    return "chance" if odds.has_odds(rules) else "progress" if rules.hides_cards else "moves"


def _turns(game: Game) -> list[Turn]:
    log = game.log.filter(ply__lte=game.ply).values_list("snapshot", "moves", "text")
    turns, stock_seen = list[Turn](), False
    for (snapshot, at, _text), then in pairwise([(pack(game.opening), 0, ""), *log, ("", 0, "")]):
        position = unpack(snapshot, game.rules)
        stock_seen = stock_seen or not position.stock
        turns.append(Turn(len(turns), at, position, then[2].partition(" ")[0], stock_seen))
    return turns


def _value(turn: Turn) -> dict[str, Any]:
    position, measure = turn.position, _measure(turn.position.rules)
    if measure == "moves":
        moves = searches.search(position, SHORT_LINE, short=True).moves
        return {
            "value": len(moves) if moves or position.is_won else None,
            "line": write_moves(moves, position),
        }
    if measure == "progress" or position.is_won:
        return {"value": position.progress}
    return {"value": odds.chance_after(position, [], stock_seen=turn.stock_seen)}


def _blame(turn: Turn, turns: list[Turn], hinted: list[str]) -> dict[str, Any]:
    """By the cards seen. A hint may be several moves, so `hinted` keeps the last one's positions."""
    position, move = turn.position, turn.move and read_move(turn.move, turn.position)
    reached = move and key_of(apply(position, move))
    if reached not in hinted:
        visited = {shape(each.position) for each in turns[: turn.ply + 1][-REMEMBERED:]}
        hint = next((c.moves for c in odds.choices(position, stock_seen=turn.stock_seen, avoid=visited)), ())
        hinted[:] = map(key_of, accumulate(hint, apply, initial=position))
        if not move:
            return {"better": write_moves(hint, position)}
        if reached not in hinted and (found := regret(position, move, stock_seen=turn.stock_seen)):
            return {"better": write_moves(found[0], position), "costs": [round(cost, 3) for cost in found[1]]}
    return {}


def _bounds(costs: list[float]) -> tuple[float, float]:
    """A cost, if the batches of samples agree that there is one, and the most that it is likely to be."""
    mean, margin = fmean(costs), 2 * stdev(costs) / sqrt(len(costs))
    return mean if mean > margin else 0, mean + margin


class Review:
    """What the worker has found so far, in words."""

    def __init__(self, game: Game, job: Job | None) -> None:
        self.game, self.job, self.measure = game, job, _measure(game.rules)
        self.is_won, self.is_ready = game.status == Game.Status.WON, bool(job and job.is_done)
        answer = job.answer if job else {}
        self.last_winnable, self.first_lost = answer.get("last_winnable"), answer.get("first_lost")
        self._line: str = answer.get("line", "")
        self._found: dict[int, dict[str, Any]] = {each["ply"]: each for each in answer.get("points", [])}
        self._costs = {ply: each["costs"] for ply, each in self._found.items() if "costs" in each}
        self._turns = _turns(game) if job else []

    @cached_property
    def points(self) -> list[Turn]:
        """A position that was reached twice has the later value, which was found with more knowledge."""
        points, values = list[Turn](), dict[Hashable, float | None]()
        for ply, found in reversed(self._found.items()):
            turn, value = self._turns[ply], found["value"]
            if self.measure == "moves" and ply == self.last_winnable:
                value = value or len(self._line.split())
            elif self.measure == "moves" and points and points[-1].value is not None:
                # What was played is a way to win too, and may be shorter than the one found.
                onward = points[-1].value + points[-1].at - turn.at
                value = min(value or onward, onward)
            points.append(turn._replace(value=values.setdefault(shape(turn.position), value)))
        return points[::-1]

    @cached_property
    def moments(self) -> list[Moment]:
        """One for a ply, in the order of play. The move that lost is always among them."""
        found = [*self._errors(), *self._losing_move(), *self._detours(), *self._bad_luck()]
        kept = dict[int, Moment]()
        for moment in sorted(found, key=lambda each: (each.turn.ply + 1 != self.first_lost, -each.weight)):
            kept.setdefault(moment.turn.ply, moment)
        return sorted(list(kept.values())[:MOST_MOMENTS], key=lambda each: each.turn.ply)

    def _moment(
        self, ply: int, kind: str, words: str, weight: float, better: str = "", **more: Any
    ) -> Moment:
        turn = self._turns[ply]
        played, other = (line and last_move_in_words(turn.position, line) for line in (turn.move, better))
        return Moment(turn, kind, words.format(played=played, better=other, **more), better, weight)

    def _errors(self) -> Iterator[Moment]:
        words = _("By the cards that you had seen, “{better}” was better than “{played}”.")
        least = 0 if self._added_up[0] >= ADDED_UP else SLIP
        for ply, costs in self._costs.items():
            if (cost := _bounds(costs)[0]) > least:
                kind = "mistake" if cost >= MISTAKE else "slip"
                yield self._moment(ply, kind, words, cost, self._found[ply]["better"])

    def _losing_move(self) -> Iterator[Moment]:
        if not self.first_lost:
            return
        if (ply := self.first_lost - 1) != self.last_winnable:
            yield self._moment(ply, "lost", _("The game was lost by “{played}”, or by an earlier move."), 0)
        elif self._turns[ply].has_unseen:
            words = _("“{played}” lost the game as the unseen cards lay. “{better}” would have won.")
            yield self._moment(ply, "lost", words, 0, self._line.split()[0])
        else:
            words = _("“{played}” lost the game. “{better}” would have won.")
            yield self._moment(ply, "mistake", words, 1, self._line.split()[0])

    def _detours(self) -> Iterator[Moment]:
        """Each stretch of a win's moves that all brought it less near than they might have."""
        wasted = {
            here.ply: round(then.at - here.at + then.value - here.value)
            for here, then in pairwise(self.points if self.is_won and self.measure == "moves" else ())
            if here.value is not None and then.value is not None
        }
        for plies in (list(group) for _wasteful, group in groupby(wasted, lambda ply: wasted[ply] > 0)):
            if (count := sum(wasted[ply] for ply in plies)) >= FEWEST_WASTED:
                words = ngettext(
                    "“{played}” began a detour that cost {count} move.",
                    "“{played}” began a detour that cost {count} moves.",
                    count,
                )
                yield self._moment(plies[0], "detour", words, count, count=count)

    def _bad_luck(self) -> Iterator[Moment]:
        words = _("“{played}” was sound, but what it showed took the chance from {was} to {now}.")
        for here, then in pairwise(self.points if self.measure == "chance" and self._is_near_best else ()):
            was, now = here.value or 0, then.value
            view = view_of(here.position, here.stock_seen)
            if now is not None and was - now >= REAL_CHANCE and view.shows_a_card(then.position):
                yield self._moment(here.ply, "luck", words, was - now, was=in_ten(was), now=in_ten(now))

    @cached_property
    def _added_up(self) -> tuple[float, float]:
        return _bounds([sum(batch) for batch in zip(*self._costs.values(), strict=True)] or [0, 0])

    @cached_property
    def _faults(self) -> set[str]:
        return {moment.kind for moment in (*self._errors(), *self._losing_move())} - {"lost"}

    @cached_property
    def _is_near_best(self) -> bool:
        """Every move was judged, most were the coach's own, and the rest are shown to have cost little."""
        is_vouched_for = len(self._found) > self.game.ply >= 2 * len(self._costs)
        return is_vouched_for and not self._faults and self._added_up[1] < ADDED_UP

    @property
    def story(self) -> str:
        if self.is_won:
            has_lessons = any(moment.kind != "luck" for moment in self.moments)
            return _("You won, with moments to learn from.") if has_lessons else _("You won.")
        return f"{self._outcome()} {self._cause()}".strip()

    def _cause(self) -> str:
        if "mistake" in self._faults:
            return _("You made at least one clear mistake.")
        if self._added_up[0] >= ADDED_UP:
            return _("Small mistakes added up.")
        end, can_be_won = self._found[self.game.ply], self.last_winnable == self.game.ply
        has_chance = (end["value"] or 0) >= REAL_CHANCE if self.measure == "chance" else can_be_won
        if has_chance and end.get("better", can_be_won) and not self.game.ran_out:
            return _("It was a mistake to give up so soon.")
        if self.first_lost and self._is_near_best and self._turns[self.first_lost - 1].has_unseen:
            return _("It was bad luck: your moves were near the best, by the cards that you had seen.")
        return _("You made at least one small mistake.") if self._faults else ""

    def _outcome(self) -> str:
        if self.first_lost == 0:
            return _("This deal was impossible from the start.")
        if self.first_lost:
            words = _("After move {number}, “{played}”, the game could not be won.")
            ply = self.first_lost - 1
            return self._moment(ply, "", words, 0, number=self._turns[ply].at + 1).words
        if self.last_winnable == self.game.ply:
            return _("The game could still be won when you gave up.")
        if self.last_winnable is None:
            return _("The coach could not tell whether this deal can be won.")
        words = _("It could be won until move {number}; from there the coach could not tell.")
        return words.format(number=self._turns[self.last_winnable].at + 1)

    def winning_line(self, ply: int) -> str:
        """It is the solver's, so it is given only once that help has been granted."""
        line: str = self._line if ply == self.last_winnable else self._found.get(ply, {}).get("line", "")
        return line if line and Access.to(self.game).has(Help.SOLVER) else ""
