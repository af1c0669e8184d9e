"""How did a finished game go? A value for each position, and the few moments that mattered."""

from functools import cached_property
from itertools import groupby, pairwise
from time import thread_time
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.background import queues
from games.deals.policy import Access, Help
from games.engine import Move, Position
from games.engine.moves import apply
from games.formats import read_move, write_moves
from games.formats.notation import walk
from games.formats.snapshot import pack, unpack
from games.models import Game, Job
from games.solver import Verdict, odds

from . import jobs, searches, way_back
from .advice import in_ten
from .lines import last_move_in_words

# A longer game is sampled, so that its review takes no longer.
MOST_POINTS = 200
SHORT_LINE = searches.Allowance(0.1, 15_000)
MOST_MOMENTS, FEWEST_WASTED = 3, 3
# A chance is worked out from samples, so a smaller difference than this proves nothing.
CLEARLY = 0.2


class Turn(NamedTuple):
    """A position that the player stood in."""

    ply: int
    at: int  # the count of moves, automatic ones included
    position: Position
    move: str  # the one made from it, if any

    @property
    def played(self) -> str:
        return self.move and last_move_in_words(self.position, self.move)


class Point(NamedTuple):
    turn: Turn
    value: float | None  # None where no win was found
    words: str


class Moment(NamedTuple):
    turn: Turn
    kind: str  # "mistake", "luck" or "detour"
    words: str
    weight: float
    better: str = ""


def ask(game: Game) -> None:
    access = Access.to(game)
    access.require(_help(game))
    if not ((job := tell(game).job) and (job.is_open or job.is_done)):
        jobs.require_room(player=game.player)
        access.grant(_help(game))
        jobs.submit("review", game.opening, access, game=game, queue=queues.reviews.name)


def work(job: Job) -> None:
    """First the graph, so that the page soon has something to show; then the turning point, and par."""
    assert job.game
    game, points = job.game, job.answer.setdefault("points", [])
    searches.compile_for(game.rules)
    deadline, turns = thread_time() + way_back.SLICE_SECONDS, _turns(game)
    stock_seen_from = next((turn.ply for turn in turns if not turn.position.stock), len(turns))
    for turn in [*turns[: -1 : 1 + game.ply // MOST_POINTS], turns[-1]][len(points) :]:
        jobs.check()
        points.append({"ply": turn.ply} | _judge(turn, _measure(game), turn.ply >= stock_seen_from))
        if thread_time() > deadline:
            raise jobs.Later(queues.reviews)
    job.answer |= (
        {"last_winnable": game.ply} if game.status == Game.Status.WON else way_back.turning_point(game)
    )
    searches.analyse_deal(game.opening)


def tell(game: Game) -> "Review":
    access = Access.to(game)
    return Review(
        game, jobs.own("review", access).filter(game=game).first() if access.has(_help(game)) else None
    )


def _help(game: Game) -> Help:
    """The review of a loss shows a winning move."""
    return Help.REVIEW_OF_WIN if game.status == Game.Status.WON else Help.REVIEW


def _measure(game: Game) -> str:
    """What the graph shows."""
    return "chance" if odds.has_odds(game.rules) else "progress" if game.rules.hides_cards else "moves"


def _turns(game: Game) -> list[Turn]:
    log = game.log.filter(ply__lte=game.ply).values_list("snapshot", "moves", "text")
    entries = pairwise([(pack(game.opening), 0, ""), *log, ("", 0, "")])
    return [
        Turn(ply, at, unpack(snapshot, game.rules), then[2].partition(" ")[0])
        for ply, ((snapshot, at, _text), then) in enumerate(entries)
    ]


def _judge(turn: Turn, measure: str, stock_seen: bool) -> dict[str, Any]:
    position = turn.position
    if measure == "moves":
        result = searches.search(position, SHORT_LINE, short=True)
        value = len(result.moves) if result.verdict is Verdict.WINNABLE else None
        return {"value": value, "line": write_moves(result.moves, position)}
    if measure == "progress" or position.is_won:
        return {"value": position.progress}
    # Nothing below depends on a card that the player had not seen.
    best = max(odds.choices(position, stock_seen=stock_seen), key=lambda each: each.chance or 0, default=None)
    point: dict[str, Any] = {"value": (best and best.chance) or 0}
    if turn.move:
        after = apply(position, move := read_move(turn.move, position))
        point["after"] = odds.chance_after(position, [move], stock_seen=stock_seen) or 0
        drew = after.stock != position.stock and not stock_seen
        point["showed"] = drew or after.face_down != position.face_down
        if best and best.moves[0] != move:
            point["better"] = write_moves(best.moves, position)
    return point


class Review:
    """What the worker has found so far, in words."""

    def __init__(self, game: Game, job: Job | None) -> None:
        self.game, self.job, self.measure = game, job, _measure(game)
        self.is_won, self.is_ready = game.status == Game.Status.WON, bool(job and job.is_done)
        self._answer = job.answer if job else {}
        self._found: list[dict[str, Any]] = self._answer.get("points", [])
        self.last_winnable, self.first_lost = (
            self._answer.get("last_winnable"),
            self._answer.get("first_lost"),
        )

    @cached_property
    def _turns(self) -> list[Turn]:
        return _turns(self.game)

    @cached_property
    def points(self) -> list[Point]:
        points: list[Point] = []
        for each in reversed(self._found):
            turn, value = self._turns[each["ply"]], each["value"]
            if self.measure == "moves" and points and points[-1].value is not None:
                # What was played is a way to win too, and may be shorter than the one found.
                onward = points[-1].value + points[-1].turn.at - turn.at
                value = min(value or onward, onward)
            points.append(Point(turn, value, self._in_words(turn.ply, value)))
        return points[::-1]

    def _in_words(self, ply: int, value: float | None) -> str:
        if value is None:
            return _("lost") if self.first_lost is not None and ply >= self.first_lost else _("no win found")
        if self.is_won and ply == self.game.ply:
            return _("won")
        if self.measure == "moves":
            return _("{count} to go").format(count=value)
        return in_ten(value) if self.measure == "chance" else _("{share:.0%} done").format(share=value)

    @cached_property
    def moments(self) -> list[Moment]:
        if self.measure == "chance":
            found = self._by_chance()
        else:
            found = self._detours() if self.is_won and self.measure == "moves" else self._losing_move()
        return sorted(sorted(found, key=lambda moment: -moment.weight)[:MOST_MOMENTS])

    def _by_chance(self) -> list[Moment]:
        found = []
        for here, then in pairwise(self._found):
            turn, was, after, now = self._turns[here["ply"]], here["value"], here["after"], then["value"]
            if was - after >= CLEARLY and "better" in here:
                better = last_move_in_words(turn.position, here["better"])
                words = _("“{played}” left a chance of {after}. “{better}” kept {was}.")
                words = words.format(played=turn.played, after=in_ten(after), better=better, was=in_ten(was))
                found.append(Moment(turn, "mistake", words, was - after, here["better"]))
            elif here["showed"] and then["ply"] == turn.ply + 1 and after - now >= CLEARLY:
                words = _("“{played}” was sound, but what it showed took the chance from {after} to {now}.")
                words = words.format(played=turn.played, after=in_ten(after), now=in_ten(now))
                found.append(Moment(turn, "luck", words, after - now))
        return found

    def _detours(self) -> list[Moment]:
        """Each stretch of moves that all brought the win less near than they might have."""
        steps = [
            (here.turn, round(then.turn.at - here.turn.at + then.value - here.value))
            for here, then in pairwise(self.points)
            if here.value is not None and then.value is not None
        ]
        found = []
        for _wasteful, group in groupby(steps, key=lambda step: step[1] > 0):
            turns, losses = zip(*group, strict=True)
            if (count := sum(losses)) >= FEWEST_WASTED:
                words = ngettext(
                    "“{played}” began a detour that cost {count} move.",
                    "“{played}” began a detour that cost {count} moves.",
                    count,
                )
                found.append(
                    Moment(turns[0], "detour", words.format(played=turns[0].played, count=count), count)
                )
        return found

    def _losing_move(self) -> list[Moment]:
        if self.last_winnable is None or self.first_lost != self.last_winnable + 1:
            return []
        turn = self._turns[self.last_winnable]
        kind, words = "mistake", _("“{played}” lost the game. “{better}” would have won.")
        if odds.has_unseen(turn.position, stock_seen=False):
            kind, words = (
                "luck",
                _("“{played}” lost the game as the unseen cards lay. “{better}” would have won."),
            )
        better = last_move_in_words(turn.position, self._answer["line"].split()[0])
        return [Moment(turn, kind, words.format(played=turn.played, better=better), 1, self._answer["line"])]

    @property
    def story(self) -> str:
        kinds = {moment.kind for moment in self.moments}
        if self.is_won:
            return (
                _("You won, with moments to learn from.")
                if kinds
                else _("You won, and no one move cost much.")
            )
        if self.first_lost == 0:
            return _("This deal was impossible from the start: no move lost it.")
        if self.last_winnable == self.game.ply:
            return _("The game could still be won when you gave up.")
        if "mistake" in kinds:
            return _("There was a better move among the cards in view.")
        if self.measure == "chance" or kinds:
            return _("It was bad luck: the cards in view showed no clearly better move.")
        if self.first_lost:
            return _("It was lost by move {move}.").format(move=self._turns[self.first_lost].at)
        if self.last_winnable is None:
            return _("The coach could not tell whether this deal can be won.")
        words = _("It could be won up to move {move}; after that the coach could not tell.")
        return words.format(move=self._turns[self.last_winnable].at)

    @property
    def winning_line(self) -> tuple[Position, list[Move]] | None:
        if not (self._answer.get("line") and Access.to(self.game).has(Help.SOLVER)):
            return None
        start = self._turns[self._answer["last_winnable"]].position
        return start, [step.move for step in walk(self._answer["line"], start)]

    def shorter_way(self, ply: int) -> tuple[Position, list[Move]] | None:
        """It is the solver's line, so it is given only once that help has been granted."""
        line = next((each.get("line") for each in self._found if each["ply"] == ply), None)
        if not (line and Access.to(self.game).has(Help.SOLVER)):
            return None
        start = self._turns[ply].position
        return start, [step.move for step in walk(line, start)]
