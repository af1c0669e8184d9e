"""Going over a game's log in a worker. Each call does a slice of the work, and says if that was the last."""

from collections.abc import Callable
from time import thread_time
from typing import Any

from games.engine import Position
from games.engine.moves import apply
from games.engine.narration import instruction
from games.formats import read_move, write_moves
from games.formats.snapshot import pack, unpack
from games.models import Game, Job
from games.solver import Verdict, odds

from . import analyses, searches
from .lines import copied
from .searches import Check

# Halving needs 14 for the longest game; the rest allow for positions that stay undecided.
MOST_SEARCHES = 20
# A longer game is sampled, so that its review takes no longer.
MOST_POINTS = 200
SLICE_SECONDS = 0.3
SHORT_LINE = searches.Allowance(0.1, 15_000)

Slice = tuple[dict[str, Any], bool]


def measure_of(game: Game) -> str:
    """What the review's graph shows."""
    return "chance" if odds.has_odds(game.rules) else "progress" if game.rules.hides_cards else "moves"


def turning_point(job: Job, check: Check) -> Slice:
    """All before a winnable position is winnable, and all after a lost one is lost, so the log is halved.

    Results are kept, so each slice begins again and soon catches up.
    """
    assert job.game
    opening, deadline = job.game.opening, thread_time() + SLICE_SECONDS
    log = [pack(opening), *job.game.log.filter(ply__lte=job.game.ply).values_list("snapshot", flat=True)]
    answer: dict[str, Any] = {}
    untried = list(range(len(log)))
    for searched in range(MOST_SEARCHES):
        if not untried:
            break
        # The two ends come first: either may settle the whole game.
        ply = untried.pop(searched - 1 if searched < 2 else len(untried) // 2)
        position = unpack(log[ply], opening.rules)
        is_new = not analyses.known(position, 0)
        found = searches.analyse(position, check)
        if found.verdict == Verdict.WINNABLE:
            answer |= copied(found, position) | {"last_winnable": ply}
            untried = [later for later in untried if later > ply]
        elif found.verdict == Verdict.IMPOSSIBLE:
            answer["first_lost"] = ply
            untried = [earlier for earlier in untried if earlier < ply]
        if is_new and untried and thread_time() > deadline:
            return {}, False
    return answer, True


def review(job: Job, check: Check) -> Slice:
    """First the graph, so that the page soon has something to show; then the turning point, and par."""
    assert job.game
    game, points = job.game, list(job.details.get("points", []))
    plies = [*range(0, game.ply, 1 + game.ply // MOST_POINTS), game.ply]
    deadline, judge = thread_time() + SLICE_SECONDS, _JUDGES[measure_of(game)]
    searches.compile_for(game.rules)
    if len(points) < len(plies):
        entries = game.log.filter(ply__lte=game.ply).values_list("snapshot", "moves", "text")
        log = [(pack(game.opening), 0, ""), *entries]
        # The first entry at which the whole stock had been seen.
        seen_from = next(
            (ply for ply, entry in enumerate(log) if not unpack(entry[0], game.rules).stock), len(log)
        )
        for ply in plies[len(points) :]:
            check()
            position = unpack(log[ply][0], game.rules)
            played = log[ply + 1][2].split()[0] if ply < game.ply else ""
            point = {"ply": ply, "at": log[ply][1], "played": ""}
            if played:
                point["played"] = str(instruction(position, read_move(played, position)))
            points.append(point | judge(position, played, ply >= seen_from))
            if thread_time() > deadline:
                break
        return {"details": job.details | {"points": points}}, False
    answer, is_done = ({}, True) if game.status == Game.Status.WON else turning_point(job, check)
    if is_done:
        searches.analyse_deal(game.opening, check)
    return answer, is_done


def _chance(position: Position, played: str, stock_seen: bool) -> dict[str, Any]:
    """Nothing here depends on a card that the player had not seen."""
    if position.is_won:
        return {"value": 1}
    choices = odds.choices(position, stock_seen=stock_seen)
    best = max(choices, key=lambda choice: choice.chance or 0, default=None)
    point: dict[str, Any] = {"value": (best and best.chance) or 0}
    if played:
        move = read_move(played, position)
        after = apply(position, move)
        point["after"] = odds.chance_after(position, [move], stock_seen=stock_seen) or 0
        point["showed"] = after.face_down != position.face_down or (
            after.stock != position.stock and not stock_seen
        )
        if best and best.moves[0] != move:
            point["better"] = main_action(position, write_moves(best.moves, position))
    return point


def main_action(position: Position, line: str) -> str:
    """The point of a short line, which is its last move: "moving the 5 of clubs home"."""
    *leading, last = line.split()
    for word in leading:
        position = apply(position, read_move(word, position))
    return str(instruction(position, read_move(last, position)))


def _moves_needed(position: Position, _played: str, _stock_seen: bool) -> dict[str, Any]:
    result = searches.search(position, SHORT_LINE, short=True)
    if result.verdict is not Verdict.WINNABLE:
        return {"value": None}
    return {"value": len(result.moves), "line": write_moves(result.moves, position)}


def _progress(position: Position, _played: str, _stock_seen: bool) -> dict[str, Any]:
    return {"value": position.progress}


_JUDGES: dict[str, Callable[[Position, str, bool], dict[str, Any]]] = {
    "chance": _chance,
    "moves": _moves_needed,
    "progress": _progress,
}
