import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals import daily
from games.engine import rules_for
from games.leaderboard import paging
from games.models import SolvedCount, SolvedDeal, Win
from tests.benchmarks.leaderboard_rows import POPULAR, fill
from tests.deals.marks import mark

from .wins import RANKING, assert_summaries_stand, deal_of, guest, listed, words

pytestmark = pytest.mark.django_db


def link(response, rel):
    found = re.search(rf'rel="{rel}"\s+href="([^"]+)"', response.content.decode())
    return found and response.request["PATH_INFO"] + unescape(found[1])


def test_an_empty_board_invites_the_first_win(client):
    assert "Nobody has won yet. The first win could be yours." in words(client.get("/leaderboard/"))
    assert "Nobody is ranked here yet." in words(client.get("/leaderboard/players/"))
    assert 'href="/eight-off/2/?kings-only=1"' in client.get(RANKING + "?kings-only=on").content.decode()
    assert 'href="/freecell/617/"' in client.get("/leaderboard/?game=freecell&number=617").content.decode()
    assert listed(RANKING) == []


@pytest.mark.parametrize(
    ("address", "shown"), [("/players/", "/leaderboard/players/"), ("/replays/", "/leaderboard/")]
)
def test_an_address_cut_short_leads_to_its_list(client, address, shown):
    assert client.get(address).url == shown


def test_solved_deals_are_filtered_and_sorted_from_the_address(referee, clock):
    helped = guest()
    mark(helped, deal_of())
    wins = {"old": referee.win(None, "bakers-game", pace=1), "usual": referee.win(detours=1, pace=3)}
    clock.advance(days=3)
    wins |= {"stern": referee.win(kings_only=True, pace=4), "helped": referee.win(helped, detours=5, pace=2)}
    referee.win(detours=2, pace=3)
    names = {win.pk: name for name, win in wins.items()}
    for query, expected in {
        "": "usual helped stern old",
        "game=bakers-game": "old",
        "game=eight-off&kings-only=1": "stern",
        "kings-only=off": "usual helped old",
        "cells=4": "",
        "period=day": "usual helped stern",
        "period=day&sort=moves": "stern usual helped",
        "period=week&assisted=no": "usual stern old",
        "assisted=yes": "helped",
        "sort=time": "old helped usual stern",
        "sort=players": "usual helped stern old",
        "number=%232&game=bakers-game": "old",
        "number=2&kings-only=1": "stern",
        "number=3": "",
    }.items():
        assert " ".join(names[row.fewest_id] for row in listed(f"/leaderboard/?{query}")) == expected, query


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/leaderboard/?game=snap", 404, "no game called “snap”"),
        ("/leaderboard/?number=six", 400, "“six” is not one"),
        ("/leaderboard/?number=%00", 400, "Null characters"),
        ("/leaderboard/?period=ever", 400, "can be day, week, month or year, not “ever”"),
        ("/leaderboard/?cells=9", 400, "cells can be 0, 1, 2, 3 or 4"),
        ("/leaderboard/?after=1-999999999999999999-1", 400, "does not name a page"),
        ("/leaderboard/?after=1-99999999999999999-1", 200, "The list ends before this page"),
        ("/leaderboard/?sort=moves&after=1-99999999999999999-1", 200, "The list ends before this page"),
        ("/leaderboard/players/?before=x", 400, "does not name a page"),
        ("/leaderboard/players/?assisted=maybe", 400, "no or yes, not “maybe”"),
        ("/leaderboard/freecell/0/", 404, "A deal number runs from 1"),
        ("/leaderboard/freecell/1/?draw=3", 400, "FreeCell has no option"),
        ("/leaderboard/klondike/shuffle/abc/", 404, "No deal has this address"),
        ("/replays/" + "9" * 30 + "/", 404, "no replay at this address"),
        ("/daily/2026-02-30/", 404, "not a date"),
        ("/daily/0001-01-01/", 404, "There were no dailies"),
        ("/daily/snap/", 404, "no game called “snap”"),
        ("/daily/freecell/?cells=2", 404, "no daily of FreeCell, 2 cells"),
        ("/leaderboard/players/?by=luck", 400, "deals, streak, par or puzzles, not “luck”"),
        ("/leaderboard/players/?period=day", 400, "all or week, not “day”"),
        ("/freecell/progress/?at=six", 400, "“six” is not one"),
        ("/snap/progress/", 404, "no game called “snap”"),
    ],
)
def test_a_bad_address_is_told_its_cause(client, address, status, cause):
    response = client.get(address)
    assert response.status_code == status
    assert cause in words(response)


def test_pages_forwards_and_backwards_give_each_row_once_in_its_place(client, monkeypatch):
    fill(160)
    assert_summaries_stand()
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    solved, popular = (
        SolvedDeal.objects.filter(variant="freecell"),
        Win.objects.filter(deal=1, assisted=False),
    )
    for address, expected in {
        "/leaderboard/?game=freecell": solved.order_by("-last_won_at"),
        "/leaderboard/?game=freecell&sort=players": solved.order_by("-players", "-pk"),
        POPULAR: popular.order_by("moves", "pk"),
        "/leaderboard/players/": SolvedCount.objects.filter(variant="", assisted=False).order_by(
            "-deals", "reached"
        ),
    }.items():
        forwards = [client.get(address)]
        while onward := link(forwards[-1], "next"):
            forwards.append(client.get(onward))
        backwards = forwards[-1:]
        while back := link(backwards[0], "prev"):
            backwards.insert(0, client.get(back))
        assert len(forwards) > 1
        for pages in (forwards, backwards):
            assert [row for page in pages for row in page.context["page"].rows] == list(
                enumerate(expected, 1)
            )


def test_each_page_has_a_fixed_number_of_queries_and_writes_nothing(referee):
    day = daily.fix(daily.today(), rules_for("eight-off"), deal_of(), checked=True)
    daily.of_day(day.day)
    ada = guest()
    win = referee.win(ada)
    players = [f"/leaderboard/players/?by={by}" for by in ("deals", "streak", "par", "puzzles")]
    pages = ["/leaderboard/", RANKING, "/daily/", "/eight-off/progress/", *players]
    pages += [each.get_absolute_url() for each in (day, win, win.game)]

    def queries(address):
        with CaptureQueriesContext(connection) as made:
            assert ada.client.get(address).status_code == 200
        assert all(query["sql"].startswith("SELECT") for query in made)
        return len(made)

    before = {address: queries(address) for address in pages}
    for player in (ada, guest(), guest()):
        referee.win(player)
        referee.win(player, "bakers-game")
        referee.win(player, kings_only=True)
    assert {address: queries(address) for address in pages} == before


def test_a_name_is_text_on_every_page(referee, client):
    player = guest('<i>"Ada"</i>')
    day = daily.fix(daily.today(), rules_for("eight-off"), deal_of(), checked=True)
    win = referee.win(player)
    lists = [
        "/leaderboard/",
        "/leaderboard/players/",
        "/leaderboard/players/?by=streak",
        RANKING,
        day.get_absolute_url(),
    ]
    for address in (*lists, win.get_absolute_url(), win.game.get_absolute_url(), "/you/"):
        page = (client if address in lists else player.client).get(address).text
        assert "&lt;i&gt;&quot;Ada&quot;&lt;/i&gt;" in page, address
        assert "<i>" not in page
