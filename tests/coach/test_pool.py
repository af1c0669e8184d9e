from datetime import timedelta
from itertools import count

import pytest

from games.coach import difficulty, pool, searches, supply, tasks
from games.deals import daily, dealing
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES, every_rules
from games.engine.figures import measured
from games.formats import check_solution
from games.models import Daily, Deal, DealAnalysis, Game, Job, Player, Worker
from games.solver import Result, Verdict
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
    monkeypatch.setattr(supply, "MOST_PLAYED", rules[:1])
    monkeypatch.setattr(supply, "FIRST_GAMES", ["bakers-game"])
    monkeypatch.setattr(
        daily, "unfixed", lambda day, real=daily.unfixed: [r for r in real(day) if r == rules[0]]
    )
    monkeypatch.setattr(daily, "kinds", lambda: rules[:1])
    monkeypatch.setattr(dealing, "random_number", count(1).__next__)
    monkeypatch.setattr(supply, "FOR_PLAYED", 1)
    monkeypatch.setattr(supply, "FOR_OPENED", 1)
    return supply.Supplier()


@pytest.fixture
def prompt_worker(coach, monkeypatch):
    """It works while a request waits."""
    monkeypatch.setattr(pool, "sleep", lambda _seconds: (coach.send_open(), coach.step()))
    monkeypatch.setattr(pool, "LONGEST_WAIT", timedelta(minutes=5))
    return coach


def catch_up(supplier):
    while supplier.step():
        pass


def test_the_pool_and_the_dailies_are_filled_and_only_play_uses_a_deal_up(supplier, client):
    catch_up(supplier)
    assert set(pool.stock()) == {(GAMES["bakers-game"], band) for band in ("easy", "medium", "hard")}
    for analysis in DealAnalysis.objects.exclude(number=None):
        rules = rules_for("bakers-game", kings_only=bool(analysis.options))
        assert check_solution(analysis.line, deal(rules, analysis.number)).won
    assert [each.checked for each in Daily.objects.all()] == [True] * 3
    assert not DealAnalysis.objects.filter(number__in=Deal.objects.values("number")).exists()

    page = client.get("/bakers-game/?difficulty=hard", follow=True).text
    assert "Winnable deal · hard · the coach won it in " in collapsed(page)
    assert not supplier.step()
    for fresh in DealAnalysis.objects.filter(is_fresh=True, difficulty="hard"):
        Seat(f"/bakers-game/{fresh.number}/").play("1a")
    assert supplier.step()


def test_the_search_rests_though_a_difficulty_cannot_be_found(supplier, monkeypatch):
    monkeypatch.setattr(supply, "PATIENCE", 2)
    monkeypatch.setattr(difficulty, "ease", lambda *_: 0)
    catch_up(supplier)
    assert {band for *_, band in pool.stock()} == {"hard"}


def test_only_the_games_that_people_open_are_stocked(supplier, client):
    catch_up(supplier)
    client.get("/eight-off/?kings-only=1")
    catch_up(supplier)
    assert {rules for rules, _ in pool.stock()} == {
        GAMES["bakers-game"],
        rules_for("eight-off", kings_only=True),
    }


@pytest.mark.parametrize("address", ["/golf/?wrap=1", "/black-hole/", "/freecell/?shuffle=1"])
def test_a_first_visit_waits_for_a_winnable_deal_at_a_route_of_its_own(prompt_worker, client, address):
    # Another game of the same search is all that the worker has compiled.
    Worker.objects.update(compiled=["yukon", "eight-off"])
    reply = client.get(address, follow=True)
    (waiting, _), (dealt, _) = reply.redirect_chain
    assert ("/winnable/" in waiting, "Winnable deal" in reply.text) == (True, True)
    assert ("wrap=1" in dealt, "/shuffle/" in dealt) == ("wrap" in address, "black-hole" not in address)
    prompt_worker.work()
    found = DealAnalysis.objects.get()
    assert found.difficulty == difficulty.of_deal(found.position)
    assert not Player.objects.exists()


def test_nobody_waits_for_a_search_that_is_still_compiling(prompt_worker, client):
    Worker.objects.update(compiled=["freecell"])
    assert "/shuffle/" in client.get("/golf/").url
    assert Job.objects.get().variant == "golf"


def test_a_game_that_is_never_won_is_dealt_unchecked_and_then_left(supplier, coach, client, monkeypatch):
    catch_up(supplier)
    monkeypatch.setattr(searches, "solve", lambda *_, **__: Result(Verdict.IMPOSSIBLE))
    for name, small in {"SECONDS_A_TRY": 0.005, "SECONDS_A_JOB": 0.02, "PATIENCE": 3}.items():
        monkeypatch.setattr(supply, name, small)
    monkeypatch.setattr(pool, "LONGEST_WAIT", timedelta(seconds=0.1))
    assert all("/shuffle/" in client.get("/russian/winnable/").url for _ in range(3))
    coach.work()
    assert Job.objects.get().is_done
    assert [supplier.step() for _ in range(4)] == [True, True, True, False]


def test_a_missing_difficulty_gives_the_nearest_and_is_sent_for(coach, client, monkeypatch):
    monkeypatch.setattr(dealing, "random_number", count(25904).__next__)
    shelve(1, "hard")
    shelve(2, "medium")
    assert {client.get("/freecell/?difficulty=easy").url for _ in range(20)} == {"/freecell/2/"}
    assert Job.objects.count() == 1
    coach.work()
    assert client.get("/freecell/?difficulty=easy").url == "/freecell/25904/"
    DealAnalysis.objects.filter(difficulty="hard").delete()
    assert {client.get("/freecell/?difficulty=hard").url for _ in range(20)} == {"/freecell/2/"}


def test_a_first_start_asks_for_the_easy_deals_that_another_process_can_find(coach):
    shelve(1, "easy")
    supply.share_the_first_start.__wrapped__()
    assert Job.objects.get(variant="klondike").question == {"band": "easy", "secret": True}
    assert not Job.objects.filter(variant="freecell").exists()


def test_new_deal_draws_from_the_pool_under_the_very_options_and_stores_nobody(db, client):
    shelve(7, options="cells=2")
    shelve(8)
    shelve(9, "hard")
    assert client.get("/freecell/?difficulty=hard").url == "/freecell/9/"
    assert client.get("/freecell/?difficulty=easy").url == "/freecell/8/"
    assert client.get("/freecell/?cells=2").url == "/freecell/7/?cells=2"
    assert not any(model.objects.exists() for model in (Player, Deal, Game))


def test_a_dry_pool_deals_anyway_and_says_so(db, client):
    assert "has not checked" in client.get("/freecell/", follow=True).text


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
    client.get("/tripeaks/")
    coach.work()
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
    assert "has not checked" in Seat("/freecell/11982/?cells=3").html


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
