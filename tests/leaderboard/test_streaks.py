import importlib
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection

from games import accounts, leaderboard, migrations, play
from games.engine import rules_for
from games.leaderboard import streaks
from games.models import Game, Player, Standing, Win, WinStreak
from tests.deals.marks import mark

from .wins import assert_standings_stand, guest, listed, new_deal, rows_of, words


def streak(player, variant="eight-off", options=""):
    return streaks.of(player, variant, options)[:3]


def migrate(name, function):
    (path,) = Path(migrations.__file__).parent.glob(f"[0-9]???_{name}.py")
    module = importlib.import_module(f"games.migrations.{path.stem}")
    getattr(module, function)(apps, SimpleNamespace(connection=connection))


def test_giving_up_ends_it_and_each_game_has_its_own(referee):
    ada, seen = guest(), []
    for step in (referee.win, referee.win, referee.lose, referee.win):
        step(ada, deal=new_deal())
        seen.append(streak(ada)[:2])
    referee.win(ada, "bakers-game")
    assert seen == [(1, 1), (2, 2), (0, 2), (1, 2)]
    assert (streak(ada), streak(ada, "bakers-game")) == ((1, 2, None), (1, 1, None))
    assert streak(Player()) == (0, 0, None)


def test_later_attempts_and_unranked_games_neither_add_to_it_nor_end_it(referee):
    ada = guest()
    referee.win(ada)
    referee.win(ada)
    referee.lose(ada)
    practice = play.open_deal(ada, new_deal(), rules_for("eight-off"), mode=Game.Mode.PRACTICE)
    play.move(practice, "2h")
    assert streak(ada) == (1, 1, None)
    play.give_up(practice)
    assert streak(ada) == (1, 1, None)


@pytest.mark.parametrize(("ending", "expected"), [("win", (4, 4)), ("give up", (2, 2)), ("help", (2, 2))])
def test_an_unfinished_game_holds_it_until_that_game_is_settled(referee, ending, expected):
    ada = guest()
    referee.win(ada, deal=new_deal())
    held, last = referee.almost_win(ada, deal=new_deal())
    later = [referee.win(ada, deal=new_deal()) for _ in range(2)]
    assert streak(ada) == (1, 1, held)
    assert f"Finish {held.deal} to add this win to your streak." in referee.result(later[0].game)
    if ending == "help":
        mark(ada, held.deal)
    else:
        play.move(held, last) if ending == "win" else play.give_up(held)
    assert streak(ada) == (*expected, None)
    assert f"Wins in a row without help: {expected[0]} " in referee.result(later[0].game)


def test_a_loss_shows_at_once_though_an_earlier_game_is_unfinished(referee):
    ada = guest()
    referee.win(ada, deal=new_deal())
    held, last = referee.almost_win(ada, deal=new_deal())
    referee.lose(ada, deal=new_deal())
    assert streak(ada) == (0, 1, held)
    play.move(held, last)
    assert streak(ada) == (0, 2, None)


def test_help_ends_it_at_once_but_not_help_had_after_the_win(referee):
    ada = guest()
    mark(ada, referee.win(ada, deal=new_deal()).deal)
    assert streak(ada)[0] == 1
    game, last = referee.almost_win(ada, deal=new_deal())
    mark(ada, game.deal)
    assert streak(ada) == (0, 1, None)
    play.move(game, last)
    assert streak(ada) == (0, 1, None)


def test_signing_in_orders_both_players_games_as_they_began(referee):
    account, visitor, user = guest(), guest(), User.objects.create(username="Ada")
    accounts.adopt(account, user)
    for player, step in (
        (account, referee.win),
        (visitor, referee.lose),
        (account, referee.win),
        (visitor, referee.win),
    ):
        step(player, deal=new_deal())
    accounts.adopt(visitor, user)
    assert streak(account) == (2, 2, None)
    assert_standings_stand()


def test_reading_it_takes_the_same_queries_however_long_it_is(referee, django_assert_num_queries):
    ada = guest()
    for _ in range(streaks.FIRST_READ + 2):
        referee.win(ada, deal=new_deal())
    with django_assert_num_queries(2):
        assert streak(ada)[0] == streaks.FIRST_READ + 2
    WinStreak.objects.all().delete()
    assert streak(ada)[0] == streaks.FIRST_READ + 2


def test_the_weeks_ranking_counts_only_games_begun_since_monday(referee, clock):
    ada, bob = guest(), guest()
    for _ in range(3):
        referee.win(ada, deal=new_deal())
    clock.advance(days=6)  # from Tuesday
    assert listed("/leaderboard/players/?by=streak&period=week") == []
    for player in (ada, bob, bob):
        referee.win(player, deal=new_deal())
    for period, expected in {"all": [(ada, 4), (bob, 2)], "week": [(bob, 2), (ada, 1)]}.items():
        for game in ("", "eight-off"):
            rows = listed(f"/leaderboard/players/?by=streak&period={period}&game={game}")
            assert [(row.player, row.value) for row in rows] == expected
    assert listed("/leaderboard/players/?by=streak&game=freecell") == []
    leaderboard.remove_entry(bob.wins.last())
    assert "You are 2nd." in words(bob.client.get("/leaderboard/players/?by=streak&period=week"))


def test_the_migration_counts_as_play_does(referee, clock):
    chance, people = random.Random(1), [guest() for _ in range(3)]
    accounts.set_hidden(people[0], True)
    for turn in range(24):
        player, variant = chance.choice(people), chance.choice(["eight-off", "bakers-game"])
        deal, luck = new_deal(variant), chance.random()
        if luck < 0.15:
            mark(player, deal)
        step = referee.almost_win if turn == 18 else referee.lose if luck > 0.85 else referee.win
        step(player, variant, deal=deal)
        clock.advance(days=7 * (turn == 8))
    referee.win(people[1])
    Standing.objects.exclude(week__in=["", "2030-W02"]).delete()
    counted = [rows_of(model) for model in (Win, WinStreak, Standing)]
    assert all(counted)

    migrate("count_records", "forget_records")
    Win.objects.update(variant="", number=None)
    migrate("count_records", "count_records")
    migrate("count_streaks_and_stars", "count")
    assert [rows_of(model) for model in (Win, WinStreak, Standing)] == counted


def test_each_choice_of_options_has_its_own(referee):
    ada = guest()
    for stern in (True, True, False):
        referee.win(ada, deal=new_deal(), kings_only=stern)
    referee.lose(ada, deal=new_deal())
    assert (streak(ada), streak(ada, options="kings-only=1")) == ((0, 1, None), (2, 2, None))
    assert [row.value for row in listed("/leaderboard/players/?by=streak&game=eight-off")] == [2]


@pytest.mark.parametrize("take_back", [play.undo, play.restart])
def test_an_undo_or_a_restart_ends_only_the_strict_streak_and_at_once(referee, take_back):
    def figures():
        found = streaks.of(ada, "eight-off")
        return found.current, found.strict, found.strict_best

    ada = guest()
    for _ in range(2):
        referee.win(ada, deal=new_deal())
    game, last = referee.almost_win(ada, deal=new_deal())
    assert figures() == (2, 2, 2)
    take_back(game)
    assert figures() == (2, 0, 2)
    while game.ply < game.last_ply:
        play.redo(game)
    play.move(game, last)
    referee.win(ada, deal=new_deal())
    assert figures() == (4, 1, 2)


def test_a_record_set_under_mixed_options_outlives_the_migration_and_a_sign_in(referee):
    ada, account, user = guest(), guest(), User.objects.create(username="Ada")
    accounts.adopt(account, user)
    for stern in (True, False, True):
        referee.win(ada, deal=new_deal(), kings_only=stern)
    migrate("count_records", "forget_records")
    migrate("count_records", "count_records")
    migrate("count_streaks_and_stars", "count")
    assert (streak(ada), streak(ada, options="kings-only=1")) == ((1, 1, None), (2, 2, None))
    referee.win(ada, deal=new_deal())
    accounts.adopt(ada, user)
    assert [(row.player, row.value) for row in listed("/leaderboard/players/?by=streak")] == [(account, 3)]
    assert "Earlier best streak, with mixed options 3" in words(ada.client.get(account.get_absolute_url()))
