"""Choosing each game's lesson, as the part "lesson" of figures.json."""

from dataclasses import replace
from itertools import count
from time import process_time

from games.engine import autoplay, deal
from games.engine.catalogue import GAMES
from games.engine.moves import apply
from games.formats import write_moves
from games.solver import Verdict, solve

# A lesson has at most so many moves that show nothing new, and one more for each ten deals that were tried.
IDLE_MOVES = 4
SECONDS_A_DEAL, OVERTIME, FEWEST = 0.15, 8, 6


def followed(opening, most):
    """The lesson's end and its moves, automatic ones included, if the guide shows every idea in time."""
    from games.learn.guide import Lesson

    lesson, moves = replace(Lesson.at(opening), script=()), []
    if not lesson.idea:
        return None
    while (move := lesson.move) and lesson.made + len(lesson.left) <= lesson.total + most:
        reached, automatic = autoplay(apply(lesson.position, move), move)
        lesson, moves = lesson.after(move, reached), [*moves, move, *automatic]
    return None if lesson.left else (lesson, moves)


def lesson(rules, seconds):
    """Of the deals that are still winnable when the guide has shown every idea, the easiest from there."""
    from games.coach import difficulty
    from games.learn.ideas import cards_fly_home

    if rules != GAMES[rules.key]:
        return {"deals": 0}
    began, found = process_time(), []
    for number in count(1):
        spent = process_time() - began
        if spent > OVERTIME * seconds or (spent > seconds and len(found) >= FEWEST):
            break
        if not (taught := followed(opening := deal(rules, number), IDLE_MOVES + number // 10)):
            continue
        end, moves = taught
        if cards_fly_home(rules) and not end.flights and spent < 2 * seconds:
            continue
        deadline = process_time() + SECONDS_A_DEAL
        if solve(end.position, stop=lambda at=deadline: process_time() >= at).verdict is Verdict.WINNABLE:
            ease = round(difficulty.ease(end.position), 1)
            found.append((ease - end.made, ease, number, write_moves(moves, opening)))
    if not found:
        return {"deals": 0}
    _, ease, number, moves = max(found)
    return {"deals": len(found), "number": number, "moves": moves, "ease": ease}
