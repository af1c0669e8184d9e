"""Each stated reason, against the line that it was drawn from."""

from collections import Counter
from itertools import accumulate

import pytest

from games.coach.reasons import Purpose, reason_for
from games.engine import TURN, Kind, deal, play
from games.engine.catalogue import GAMES
from games.engine.moves import landing, movable_run
from games.solver import solve
from tests.positions import at_home

SAMPLE = ["freecell", "eight-off", "klondike", "spider", "pyramid", "tripeaks", "forty-thieves"]


def is_true(reason, path, line):
    start, end, first, last = path[0], path[reason.by], line[0], line[reason.by - 1]
    before_last = path[reason.by - 1]
    tops = list(before_last.cards(last.source)[-last.size :][:1])
    match reason.purpose:
        case Purpose.WIN:
            return end.is_won
        case Purpose.FINISH_RUN:
            return sum(at_home(end)) == sum(at_home(start)) + 13
        case Purpose.TURN_UP:
            return sum(end.face_down) < sum(start.face_down) and last.source == first.source
        case Purpose.EMPTY:
            return reason.pile == first.source and not end.cards(reason.pile)
        case Purpose.FREE if first.source.kind is Kind.PLACE or first.target.kind is Kind.PLACE:
            free = [
                {card for pile in start.rules.sources for card in movable_run(each, pile)}
                for each in (start, end)
            ]
            return reason.card in free[1] - free[0]
        case Purpose.FREE:
            return (
                reason.card in start.cards(first.source)[: -first.size]
                and tops == [reason.card]
                and last.goes_home
            )
        case Purpose.MAKE_PLACE:
            return tops == [reason.card] and landing(before_last, last) in (
                first.source,
                landing(start, first),
            )
        case Purpose.LET_HOME:
            return tops == [reason.card] and last.goes_home and first.goes_home
        case Purpose.REACH:
            return set(line[: reason.by - 1]) == {TURN} and (end.stock + end.waste).count(reason.card) < (
                start.stock + start.waste
            ).count(reason.card)
        case Purpose.REACH_SOME:
            return set(line[: reason.by - 1]) == {TURN} and last != TURN
        case Purpose.NEW_CARDS:
            return first == TURN and end.columns != start.columns
        case Purpose.RUN:
            return TURN not in line[: reason.by]


@pytest.mark.parametrize("rules", list(map(GAMES.get, SAMPLE)), ids=SAMPLE)
def test_every_reason_is_borne_out_by_its_line_and_names_no_hidden_card(rules):
    openings = (deal(rules, number) for number in range(1, 40))
    wins = ((start, moves) for start in openings if (moves := solve(start, budget=30_000).moves))
    given = Counter()
    for start, line in (next(wins), next(wins)):
        path = list(accumulate(line, play, initial=start))
        for index, position in enumerate(path[:-1]):
            reason = reason_for(position, line[index:], stock_seen=True)
            given[bool(reason)] += line[index] != TURN
            assert reason or line[index] != TURN
            if reason:
                assert is_true(reason, path[index:], line[index:]), (index, reason)
            if (blind := reason_for(position, line[index:], stock_seen=False)) and blind.card:
                assert any(blind.card in position.face_up(pile) for pile in rules.piles)
    assert given[True] > given[False] / 2
