"""Each stated reason, against the line that it was drawn from."""

from collections import Counter
from itertools import accumulate

import pytest

from games.coach.reasons import HORIZON, reason_for
from games.engine import TURN, Kind, deal, play
from games.engine.cards import DECK
from games.engine.catalogue import GAMES
from games.engine.moves import landing, movable_run
from games.solver import solve
from tests.positions import at_home

SAMPLE = ["freecell", "eight-off", "klondike", "spider", "pyramid", "tripeaks", "forty-thieves"]


def card_in(reason):
    return {card.phrase: card for card in DECK}.get(dict(reason.values).get("card"))


def comes_about(reason, path, line):
    """Whether the last of these moves brings about what the reason says of the first."""
    start, before_last, end, first, last = path[0], path[len(line) - 1], path[len(line)], line[0], line[-1]
    card, tops = card_in(reason), list(before_last.cards(last.source)[-last.size :][:1])
    match reason.text.removeprefix("The aim is to "):
        case "That wins.":
            return len(line) == 1 and end.is_won
        case "That finishes a run.":
            return len(line) == 1 and sum(at_home(end)) == sum(at_home(start)) + 13
        case "turn up a face-down card.":
            return sum(end.face_down) < sum(before_last.face_down) and last.source == first.source
        case "empty {pile}.":
            return dict(reason.values)["pile"] == start.rules.phrase(first.source) and not end.cards(
                first.source
            )
        case "free {card}." if first.source.kind is Kind.PLACE or first.target.kind is Kind.PLACE:
            free = [
                {card for pile in start.rules.sources for card in movable_run(each, pile)}
                for each in (start, end)
            ]
            return len(line) == 1 and card in free[1] - free[0]
        case "free {card}.":
            return card in start.cards(first.source)[: -first.size] and tops == [card] and last.goes_home
        case "make a place for {card}.":
            return tops == [card] and landing(before_last, last) in (first.source, landing(start, first))
        case "Then {card} can follow it.":
            return tops == [card] and last.goes_home and first.goes_home
        case "reach {card}.":
            was, now = ((each.stock + each.waste).count(card) for each in (start, end))
            return set(line[:-1]) == {TURN} and now < was
        case "reach a card that helps.":
            return set(line[:-1]) == {TURN} and last != TURN
        case "bring other cards into play.":
            return line == (TURN,) and end.columns != start.columns
        case "You can play {count} card in a row.":
            return len(line) == reason.number and TURN not in line


def is_true(reason, path, line):
    soon = [made for made in range(1, len(line) + 1) if made - line[:made].count(TURN) <= HORIZON]
    return any(comes_about(reason, path, line[:made]) for made in soon)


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
            if (blind := reason_for(position, line[index:], stock_seen=False)) and (card := card_in(blind)):
                assert any(card in position.face_up(pile) for pile in rules.piles)
    assert given[True] > given[False] / 2
