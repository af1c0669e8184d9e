from datetime import timedelta
from itertools import count

import pytest

from games.coach import difficulty, pool, supply, tasks
from games.deals import daily, dealing
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES, every_rules
from games.engine.figures import measured
from games.formats import check_solution
from games.models import Daily, Deal, DealAnalysis, Game, Player
from tests.coach.asking import ask
from tests.markup import collapsed
from tests.seat import Seat


def shelve(number, band="easy", options="", fresh=True):
    fields = {"variant": "freecell", "verdict": "winnable", "difficulty": band, "is_fresh": fresh}
    DealAnalysis.objects.create(key=f"{number}{options}", number=number, options=options, **fields)


@pytest.fixture
def supplier(coach, monkeypatch):
    """With one quick game to fill, and deals in their order."""
    rules = [each for each in every_rules() if each.key == "bakers-game"]
    monkeypatch.setattr(supply, "every_rules", lambda: rules)
    monkeypatch.setattr(supply, "GAMES", {"bakers-game": rules[0]})
    monkeypatch.setattr(daily, "kinds", lambda: rules[:1])
    monkeypatch.setattr(
        daily, "unfixed", lambda day, real=daily.unfixed: [r for r in real(day) if r in rules]
    )
    monkeypatch.setattr(dealing, "random_number", count(1).__next__)
    monkeypatch.setattr(supply, "FOR_COMMON_OPTIONS", 1)
    monkeypatch.setattr(supply, "FOR_OTHER_OPTIONS", 1)
    return supply.Supplier()


def catch_up(supplier):
    while supplier.step():
        pass


def test_the_pool_and_the_dailies_are_filled_and_only_play_uses_a_deal_up(supplier, client):
    catch_up(supplier)
    assert len(pool.stock()) == 9
    for analysis in DealAnalysis.objects.exclude(number=None):
        rules = rules_for("bakers-game", kings_only=bool(analysis.options))
        assert check_solution(analysis.line, deal(rules, analysis.number)).won
    assert [each.checked for each in Daily.objects.all()] == [True] * 3
    assert not DealAnalysis.objects.filter(number__in=Deal.objects.values("number")).exists()

    for address in ("?difficulty=hard", "?difficulty=hard&shuffle=1"):
        assert "Winnable deal · hard · par " in collapsed(
            client.get(f"/bakers-game/{address}", follow=True).text
        )
    assert not supplier.step()
    fresh = DealAnalysis.objects.filter(is_fresh=True, options="", token="").first()
    Seat(f"/bakers-game/{fresh.number}/").play("1a")
    assert supplier.step()


def test_the_search_rests_though_a_difficulty_cannot_be_found(supplier, monkeypatch):
    monkeypatch.setattr(supply, "PATIENCE", 2)
    monkeypatch.setattr(difficulty, "ease", lambda *_: 0)
    catch_up(supplier)
    assert {band for *_, band in pool.stock()} == {"hard"}


def test_the_pool_fills_first_for_a_game_that_someone_has_opened(coach):
    ask(Seat("/eight-off/2/?kings-only=1"), "deal")
    supply.Supplier().step()
    assert [shelf[:2] for shelf in pool.stock()] == [("eight-off", "kings-only=1")]


def test_new_deal_draws_from_the_pool_under_the_very_options_and_stores_nobody(db, client):
    shelve(7, options="cells=2")
    shelve(8)
    shelve(9, "hard")
    assert client.get("/freecell/?difficulty=hard").url == "/freecell/9/"
    assert client.get("/freecell/?difficulty=easy").url == "/freecell/8/"
    assert client.get("/freecell/?cells=2").url == "/freecell/7/?cells=2"
    assert not any(model.objects.exists() for model in (Player, Deal, Game))


def test_a_dry_pool_deals_anyway_and_says_so(db, client):
    assert "This deal is unchecked" in client.get("/freecell/", follow=True).text


def test_a_deal_that_falls_short_of_the_choice_says_so(db, client):
    for query in ("difficulty=easy", "shuffle=1"):
        assert "No winnable deal was ready" in client.get(f"/freecell/?{query}", follow=True).text
    shelve(9, "hard")
    assert "No deal of that difficulty" in client.get("/freecell/?difficulty=easy", follow=True).text


@pytest.mark.parametrize("query", ["", "?winnable=0"])
def test_a_game_with_hidden_cards_is_dealt_a_secret_shuffle_unless_a_number_is_asked_for(db, client, query):
    for key, rules in GAMES.items():
        assert ("/shuffle/" in client.get(f"/{key}/{query}").url) == rules.hides_cards
    assert client.get("/klondike/?number=5").url == "/klondike/5/"


def test_after_a_change_of_key_games_open_and_old_shuffles_are_not_offered(coach, client, settings):
    ask(Seat("/tripeaks/2/"), "deal")
    supplier = supply.Supplier()
    while not pool.stock():
        supplier.step()
    url = client.get("/tripeaks/").url
    assert "Winnable deal" in Seat(url).html
    rules = rules_for("tripeaks")
    seat = Seat(pool.any_deal(rules).url()).play("sw")
    for days in (0, 1):
        daily.fix(daily.today() + timedelta(days), rules, daily.candidate(rules), checked=True)
    tasks.clean_up.call_local()
    assert Daily.objects.count() == 2

    settings.SECRET_KEY = "another"
    assert (client.get("/tripeaks/").url == url, pool.stock()) == (False, {})
    assert Seat(seat.game.deal_url, seat.client).play("undo sw").piles == seat.piles
    tasks.clean_up.call_local()
    assert Daily.objects.get().day == daily.today()


def test_a_deal_is_offered_until_the_player_has_played_it_but_not_twice_running(db):
    for number in (1, 2, 3):
        shelve(number, fresh=number == 3)
    client = Seat("/freecell/1/").play("1a").client
    assert {client.get("/freecell/?difficulty=easy").url for _ in range(40)} == {
        "/freecell/2/",
        "/freecell/3/",
    }
    assert {client.get("/freecell/", headers={"Referer": "/freecell/3/"}).url for _ in range(20)} == {
        "/freecell/2/"
    }


def test_the_choice_of_deals_is_remembered(db, client, monkeypatch):
    monkeypatch.setattr(dealing, "random_number", lambda: 99)
    shelve(1, "easy")
    shelve(2, "hard")
    assert 'name="winnable" checked' in collapsed(client.get("/").text)
    assert client.post("/freecell/", {"winnable": "on", "difficulty": "hard"}).url == "/freecell/2/"
    assert client.get("/freecell/").url == "/freecell/2/"
    assert client.get("/freecell/?winnable=0").url == "/freecell/99/"
    client.post("/settings/deals/", {"difficulty": "any"})
    assert client.get("/freecell/").url == "/freecell/99/"
    assert "easy, medium or hard, not “x”" in client.get("/freecell/?difficulty=x").text


def test_crawlers_are_kept_from_the_deals(client):
    assert client.get("/robots.txt").text.endswith("Disallow: /\n")


def test_a_deal_proved_impossible_says_so_as_it_opens(coach):
    ask(Seat("/freecell/11982/"), "deal")
    coach.work()
    assert "This deal is impossible" in Seat("/freecell/11982/").html
    assert "This deal is unchecked" in Seat("/freecell/11982/?cells=3").html


def test_every_measured_choice_of_rules_has_three_bands():
    for rules in filter(difficulty.has_bands, every_rules()):
        medium, easy = map(measured(rules, "ease").get, ("medium", "easy"))
        assert [difficulty.band(rules, ease) for ease in (0, medium, easy)] == ["hard", "medium", "easy"]


def test_simple_play_gets_further_in_a_deal_that_needs_no_cell_than_in_an_impossible_one():
    easy, impossible = (difficulty.ease(deal(rules_for("freecell"), number)) for number in (25904, 11982))
    assert easy > 3 * impossible


@pytest.mark.parametrize(("number", "is_won"), [(2, True), (1, False)])
def test_a_daily_that_was_fixed_without_a_worker_is_checked_by_one(supplier, number, is_won):
    rules = rules_for("bakers-game", kings_only=not is_won)
    fixed = daily.fix(daily.today(), rules, dealing.numbered(rules, number), checked=False)
    while supplier.step():
        pass
    fixed.refresh_from_db()
    assert fixed.checked == is_won
