"""No route gives away a live daily, a race or a puzzle.

Every route in the URL conf is requested with all that names the contest or a disguised copy of it. A reply
leaks if it holds part of the winning line or the board's text, or a verdict or hint that must wait.
"""

import re
from copy import deepcopy
from functools import partial
from itertools import product

import pytest
from django.db import transaction
from django.urls import NoReverseMatch, get_resolver, reverse

from games.coach import searches
from games.deals import daily, dealing
from games.deals.policy import Access
from games.engine import rules_for
from games.formats import write_board
from games.models import Assistance, Deal, Game, Job, Placing, Puzzle, Room, Win
from tests.deals.disguises import disguised
from tests.deals.marks import mark
from tests.puzzles.samples import stored_puzzle
from tests.races.racing import race
from tests.routes import routes
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

ADVICE = re.compile(
    r'data-(?:verdict|state)="(?:winnable|impossible|unknown|fair|found)"|data-kind="(?:wins|loses)"'
)


class Contest:
    """`seat` is the visitor's, who has been marked already, as if by a hint: no mark may open the gate."""

    def __init__(self, seat, rules, allows_advice=False):
        self.client, self.game, self.allows_advice = seat.client, seat.game, allows_advice
        self.cookies = self.client.cookies
        self.deal, opening = self.game.deal, self.game.opening
        board = disguised(opening)
        self.copy, self.board = dealing.from_board(board), write_board(board)
        self.line = searches.analyse_deal(opening).line
        assert self.line
        self.secrets = [" ".join(self.line.split()[:6])]
        self.secrets += [max(write_board(opening).splitlines(), key=len)] if rules.hides_cards else []
        self.secrets.append(" ".join(searches.analyse_deal(board).line.split()[:6]))
        for deal in (self.deal, self.copy):
            mark(self.game.player, deal)

    def addresses(self):
        """Each route's parameters are filled by name. A route with a new one fails until it is given here."""
        rows = [
            each for model in (Win, Puzzle, Placing) for each in model.objects.values_list("pk", flat=True)
        ]
        known = {
            "variant": [self.deal.variant],
            "key": [self.game.key, *Room.objects.values_list("key", flat=True)],
            "source": [self.deal.source, self.copy.source],
            "slug": [self.deal.slug, self.copy.slug],
            "pk": {1, *rows},
            "ply": [0],
            "day": [daily.today()],
            **{name: ["x"] for name in ("signature", "token", "uidb64")},
        }
        for name in filter(None, routes()):
            for forms, *_ in get_resolver().reverse_dict.getlist(name):
                for _, parameters in forms:
                    for values in product(*(known[each] for each in parameters)):
                        try:
                            yield reverse(name, kwargs=dict(zip(parameters, values, strict=True)))
                        except NoReverseMatch:
                            continue

    def leaks(self, worker):
        named = {"game": self.deal.variant, "reveal": 1, "board": self.board, "text": self.board}
        found = set()
        for url in sorted(set(self.addresses())):
            if f"/shuffle/{self.copy.slug}" in url:  # some other deal
                continue
            asks = [{"ask": each} for each in ("deal", "hint", "lamp")] if "coach" in url else [named]
            for fields in (None, *asks):
                with transaction.atomic():
                    replies = self._replies(url, fields, worker)
                    transaction.set_rollback(True)
                text = " ".join(
                    b" ".join(each.getvalue() for each in replies).decode(errors="replace").split()
                )
                if any(each in text for each in self.secrets) or (
                    ADVICE.search(text) and not self.allows_advice
                ):
                    found.add(url)
                if replies[0].status_code == 404:
                    break
        return found

    def _replies(self, url, fields, worker):
        """What a request shows, and what its page and downloads show once the worker has answered."""
        self.client.cookies = deepcopy(self.cookies)
        asked = fields if fields and "ask" in fields else {}
        send = partial(self.client.get, headers={"HX-Request": "true"} if asked else {})
        replies = [self.client.post(url, fields, **send.keywords) if fields else send(url)]
        url = replies[0].headers.get("Location", url)
        if is_asked := Job.objects.open().exists():
            worker.work()
        if is_asked or self.deal.slug in url or self.copy.slug in url or self.game.key in url:
            replies += [send(url, query_params=asked)] if fields else []
            if b"download=" in replies[-1].getvalue():
                replies += [send(url, query_params={"download": each}) for each in ("board", "moves")]
        return replies


def live_daily(key, number):
    """It has been won with help by the visitor, and by somebody else."""
    rules = rules_for(key)
    deal = daily.fix(daily.today(), rules, dealing.numbered(rules, number), checked=True).deal
    line = searches.analyse_deal(deal.opening(rules)).line
    Seat(deal.url(), autoplay=False).play(line)
    return Contest(Seat(deal.url(), autoplay=False).play(line), rules, allows_advice=True)


def live_race():
    _, seats, line = race(2)
    return Contest(seats[0].play(line[0]), rules_for("bakers-game"))


def live_puzzle():
    puzzle = stored_puzzle()
    contest = Contest(Seat(puzzle.get_absolute_url()).play(puzzle.answer.split()[0]), puzzle.rules)
    contest.secrets.append(puzzle.answer)
    return contest


@pytest.mark.slow
@pytest.mark.parametrize(
    "begin", [lambda: live_daily("tripeaks", 2), live_race, live_puzzle], ids=["daily", "race", "puzzle"]
)
def test_no_route_gives_away_a_contest(coach, begin):  # noqa: F811
    assert begin().leaks(coach) == set()


@pytest.mark.slow
def test_the_walk_finds_the_leaks_of_an_open_gate(coach, monkeypatch):  # noqa: F811
    contest = live_daily("tripeaks", 2)
    monkeypatch.setattr(Access, "why_withheld", lambda *_: "")
    assert {url.split("/")[1] for url in contest.leaks(coach)} >= {
        "analysis",
        "solve",
        "export",
        "replays",
        "account",
    }


def test_a_puzzle_can_be_neither_solved_nor_practised_until_it_has_been_tried(coach, client):  # noqa: F811
    puzzle = stored_puzzle()
    copy = write_board(disguised(puzzle.position))

    def statuses():
        replies = [
            client.post(f"/solve/freecell/custom/{puzzle.deal.slug}/"),
            client.post("/solve/", {"board": copy}),
            client.get(puzzle.deal.url()),
        ]
        return [each.status_code for each in replies]

    assert statuses() == [403] * 3
    assert (Assistance.objects.count(), Game.objects.count(), Deal.objects.count()) == (0, 0, 1)
    Seat(puzzle.get_absolute_url(), client).play("give-up")
    assert puzzle.tries.get().counted
    assert statuses() == [302, 302, 200]
