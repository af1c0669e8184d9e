"""Par and Play in the lists, a deal's page, comparing two wins, and rankings as files."""

import csv
import io
import re

import pytest
from django.core.cache import cache
from django.test import Client

from games import accounts, leaderboard
from games.coach.lines import described
from games.deals import daily
from games.engine import rules_for
from games.engine.catalogue import GAMES
from games.engine.deals import LAST_DEAL
from games.leaderboard import turnout
from games.models import Assistance, DealAnalysis
from games.views.leaderboard import downloads
from tests.deals.marks import mark
from tests.worker import coach  # noqa: F401

from .wins import DEAL, LINE, RANKING, deal_of, guest, new_deal, words

pytestmark = pytest.mark.django_db
RULES = rules_for("eight-off")


def table(response):
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_each_row_has_par_and_a_play_button(referee, client):
    leaderboard.set_par(referee.win(kings_only=True), 61)
    page = client.get("/leaderboard/")
    assert "Eight Off #2 kings only 61 1 player" in words(page)
    assert f'href="{DEAL}?kings-only=1"' in page.text
    assert "68 7 over par" in words(client.get(RANKING + "?kings-only=1")).replace("687", "68 7")


def test_a_deals_page_has_par_difficulty_and_how_many_tried_and_won(referee, client):
    opening = described(deal_of().opening(RULES))
    DealAnalysis.objects.create(**opening, verdict="winnable", line=LINE, difficulty="hard")
    ada, helped, hidden = guest(), guest(), guest()
    mark(helped, deal_of())
    for player in (ada, ada, helped, hidden):
        referee.win(player)
    accounts.set_hidden(hidden, True)
    for player in (ada, guest()):
        referee.lose(player)
    referee.win(kings_only=True)
    assert "Par 17 Difficulty Hard Tried by 3 Won by 2" in words(client.get(RANKING))


def test_the_page_of_a_deal_that_nobody_has_opened_waits_for_its_par(coach, client):  # noqa: F811
    assert "hx-trigger" in client.get(RANKING).text
    coach.work()
    page = client.get(RANKING)
    assert re.search(r"Par \d+ ", words(page))
    assert "hx-trigger" not in page.text


def test_only_a_popular_deals_count_is_kept(referee, monkeypatch):
    monkeypatch.setattr(turnout, "POPULAR", 2)
    seen = []
    for _ in range(3):
        referee.lose(guest())
        seen.append(turnout.of(deal_of(), "").tried)
    cache.clear()
    assert seen == [1, 2, 2]


@pytest.mark.parametrize(("number", "beside"), [(1, [2]), (617, [616, 618]), (LAST_DEAL, [LAST_DEAL - 1])])
def test_a_deal_leads_to_the_deals_before_and_after(client, number, beside):
    page = client.get(f"/leaderboard/freecell/{number}/?cells=3").text
    assert re.findall(r'href="/leaderboard/freecell/(\d+)/\?cells=3"\s+data-', page) == list(map(str, beside))


def test_two_wins_are_compared_once_the_visitor_agrees_that_it_is_help(referee):
    best, ada = referee.win(), guest()
    own = referee.win(ada, detours=1)
    assert re.findall(r'value="(\d+)" selected', ada.client.get(RANKING).text) == [str(own.pk), str(best.pk)]
    address = f"/replays/compare/?win={own.pk}&against={best.pk}"
    asked = ada.client.get(address)
    assert "counts as help" in words(asked)
    assert "node" not in asked.context
    assert not Assistance.objects.exists()
    page = ada.client.post(address, follow=True)
    assert Assistance.objects.get().player == ada
    node = page.context["node"]
    shared, ends = node.depth, [child.end for child in node.children]
    assert own.game.move_text().split()[:shared] == best.game.move_text().split()[:shared]
    assert [(end.depth, end.position.is_won) for end in ends] == [(own.moves, True), (best.moves, True)]
    assert 0 < shared < 60
    assert f"The lines part here, at move {shared + 1}" in words(page)


def test_a_comparison_shows_no_more_than_a_replay_would(referee, client):
    daily.fix(daily.today(), RULES, deal_of(), checked=True)
    ada = guest()
    first, second, rival, hidden = referee.win(ada), referee.win(ada), referee.win(), referee.win()
    elsewhere = referee.win(deal=new_deal())
    accounts.set_hidden(hidden.player, True)
    for other, status in ((second, 200), (rival, 403), (hidden, 404), (elsewhere, 400), (first, 400)):
        assert (
            ada.client.post(f"/replays/compare/?win={first.pk}&against={other.pk}", follow=True).status_code
            == status
        )
    assert [client.get(f"/replays/compare/{query}").status_code for query in ("", "?win=x&against=1")] == [
        400,
        404,
    ]
    assert not Assistance.objects.exists()


def test_every_ranking_downloads_in_its_order_with_names_as_text(referee, client):
    day = daily.fix(daily.today(), RULES, deal_of(), checked=True)
    referee.win(guest('=Zoë, "Z"'), pace=2)
    referee.win(guest("Bob"), detours=1)
    zoe = '\'=Zoë, "Z"'
    for address, column, expected in (
        ("/leaderboard/?sort=moves", "fewest_moves_by", [zoe]),
        (RANKING, "player", [zoe, "Bob"]),
        (RANKING + "?sort=time", "milliseconds", ["18000", "32000"]),
        (day.get_absolute_url(), "moves", ["68", "70"]),
        ("/leaderboard/players/", "deals", ["1", "1"]),
        ("/leaderboard/players/?by=streak&period=week", "rank", ["1", "2"]),
    ):
        link = re.search(r'class="csv"\s+href="([^"]+)"', client.get(address).text)[1]
        assert [row[column] for row in table(client.get(link.replace("&amp;", "&")))] == expected
    assert client.get(RANKING + "csv/?sort=luck").status_code == 400


def test_a_file_that_is_cut_short_says_so(referee, monkeypatch):
    for _ in range(2):
        referee.win()
    for most, name in ((2, "eight-off-2.csv"), (1, "eight-off-2-first-1.csv")):
        monkeypatch.setattr(downloads, "MOST_ROWS", most)
        response = Client().get(RANKING + "csv/")
        assert (len(table(response)), response["Content-Disposition"].split('"')[1]) == (most, name)


def test_the_menu_of_games_is_folded_and_in_order(client):
    for address in ("/leaderboard/", "/leaderboard/players/", "/freecell/progress/"):
        menu = re.search(r'<details class="game-picker">(.*?)</details>', client.get(address).text, re.S)[1]
        names = [name.strip() for name in re.findall(r">([^<]*)</a>", menu) if name != "All games"]
        assert (len(names), names) == (len(GAMES), sorted(names, key=str.casefold))
