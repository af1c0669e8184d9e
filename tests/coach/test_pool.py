from itertools import count

import pytest
from games.coach.scout import Scout

from games.coach import difficulty, pool, scout
from games.deals import daily, dealing
from games.engine import deal, rules_for
from games.engine.catalogue import every_rules, options_key
from games.formats import check_solution
from games.models import Daily, Deal, DealAnalysis, Game, Player, Worker
from tests.coach.asking import ask
from tests.markup import collapsed
from tests.seat import Seat


def shelve(number, band="easy", options="", fresh=True):
    fields = {"variant": "freecell", "verdict": "winnable", "difficulty": band, "is_fresh": fresh}
    DealAnalysis.objects.create(key=f"{number}{options}", number=number, options=options, **fields)


@pytest.fixture
def bakers_scout(coach, monkeypatch):
    """A scout with one quick game to fill, and deals in their order."""
    Worker.objects.update(compiled=["bakers-game"])
    monkeypatch.setattr(dealing, "random_number", count(1).__next__)
    monkeypatch.setattr(scout, "wanted", lambda rules: 1)
    monkeypatch.setattr(scout, "REST_FOR_EACH_SECOND_OF_WORK", 0)
    return Scout()


def test_the_scout_fills_the_pool_and_the_dailies_and_then_rests(bakers_scout, client):
    bakers_scout.catch_up()
    assert len(pool.stock()) == 6
    for rating in DealAnalysis.objects.exclude(number=None):
        rules = rules_for("bakers-game", kings_only=bool(rating.options))
        assert check_solution(rating.line, deal(rules, rating.number)).won
    assert [each.checked for each in Daily.objects.all()] == [True] * 3
    assert not DealAnalysis.objects.filter(number__in=Deal.objects.values("number")).exists()
    assert not bakers_scout.step()

    page = client.get("/bakers-game/?kings-only=1&difficulty=hard", follow=True).text
    assert "Winnable deal · hard · par " in collapsed(page)
    assert bakers_scout.step()


def test_the_scout_rests_though_a_difficulty_cannot_be_found(bakers_scout, monkeypatch):
    monkeypatch.setattr(scout, "PATIENCE", 2)
    monkeypatch.setattr(difficulty, "ease", lambda *_: 0)
    fixed = daily.of_day(daily.today())
    bakers_scout.catch_up()
    assert {band for *_, band in pool.stock()} == {"hard"}
    assert not any(Daily.objects.get(pk=each.pk).checked for each in fixed)


def test_new_deal_draws_from_the_pool_under_the_very_options_and_stores_nobody(db, client):
    shelve(7, options="cells=2")
    shelve(8)
    shelve(9, "hard")
    assert client.get("/freecell/?difficulty=hard").url == "/freecell/9/"
    assert client.get("/freecell/").url == "/freecell/8/"
    assert client.get("/freecell/?cells=2").url == "/freecell/7/?cells=2"
    assert not any(model.objects.exists() for model in (Player, Deal, Game))


def test_a_dry_pool_deals_anyway_and_says_so(db, client):
    assert "This deal is unchecked" in client.get("/freecell/", follow=True).text


def test_old_deals_take_turns_but_never_one_that_the_player_has_played(db):
    for number in range(1, 12):
        shelve(number, fresh=False)
    client = Seat("/freecell/1/").play("1a").client
    assert [client.get("/freecell/").url for _ in range(11)] == [
        f"/freecell/{n}/" for n in (*range(2, 12), 2)
    ]


def test_the_choice_of_deals_is_remembered(db, client, monkeypatch):
    monkeypatch.setattr(dealing, "random_number", lambda: 99)
    for number, band in enumerate(["easy", "hard", "hard", "hard"], 1):
        shelve(number, band)
    assert 'name="winnable" checked' in client.get("/").text
    assert client.post("/freecell/", {"winnable": "on", "difficulty": "hard"}).url == "/freecell/2/"
    assert client.get("/freecell/").url == "/freecell/3/"
    assert client.get("/freecell/?winnable=0").url == "/freecell/99/"
    client.post("/settings/deals/", {"difficulty": "any"})
    assert client.get("/freecell/").url == "/freecell/99/"
    assert "easy, medium or hard, not “x”" in client.get("/freecell/?difficulty=x").text


def test_a_deal_proved_impossible_says_so_as_it_opens(coach):
    ask(Seat("/freecell/11982/"), "deal")
    coach.work()
    assert "This deal is impossible" in Seat("/freecell/11982/").html
    assert "This deal is unchecked" in Seat("/freecell/11982/?cells=3").html


def test_every_choice_of_rules_has_three_bands():
    for rules in every_rules():
        medium, easy = difficulty.THIRDS[rules.key, options_key(rules)]
        assert [difficulty.band(rules, ease) for ease in (0, medium, easy)] == ["hard", "medium", "easy"]


def test_simple_play_gets_further_in_a_deal_that_needs_no_cell_than_in_an_impossible_one():
    easy, impossible = (difficulty.ease(deal(rules_for("freecell"), number)) for number in (25904, 11982))
    assert easy > 3 * impossible
