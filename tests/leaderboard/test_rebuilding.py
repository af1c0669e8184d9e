import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection

from games import accounts, leaderboard, play
from games.accounts import personal_data
from games.deals import daily
from games.engine import rules_for
from games.models import Game, SolvedDeal, Win
from tests.deals.marks import mark

from .wins import LINES, RANKING, Referee, assert_standings_stand, deal_of, guest, listed, new_deal, summaries


def with_account():
    player = guest()
    accounts.adopt(player, User.objects.create(username=player.name))
    player.refresh_from_db()
    return player


@pytest.mark.parametrize("seed", range(2))
def test_rebuilding_agrees_with_recording_whatever_happens(referee, seed):
    chance, account = random.Random(seed), with_account()
    daily.fix(daily.today(), rules_for("eight-off"), todays := new_deal(), checked=True)
    guests, usual = [guest() for _ in range(3)], {"eight-off": todays, "bakers-game": deal_of("bakers-game")}
    for _ in range(40):
        player, variant, luck = (
            chance.choice([account, *guests]),
            chance.choice(list(LINES)),
            chance.random(),
        )
        if luck < 0.7:
            options = {"kings_only": variant == "eight-off" and luck < 0.2}
            deal = new_deal(variant) if chance.random() < 0.4 else usual[variant]
            win = referee.win(player, variant, chance.randrange(3), chance.choice([0, 1, 2]), deal, **options)
            leaderboard.set_par(win, chance.randint(50, 70))
        elif luck < 0.76:
            mark(player, usual[variant])
        elif luck < 0.84:
            accounts.set_hidden(player, chance.random() < 0.5)
        elif luck < 0.9 and Win.objects.exists():
            leaderboard.remove_entry(chance.choice(Win.objects.order_by("pk")))
        elif player is not account:
            accounts.adopt(player, account.user) if luck < 0.96 else personal_data.erase(player)
            guests = [each if each is not player else guest() for each in guests]
        assert_standings_stand()
    assert SolvedDeal.objects.count() > 1


def test_a_merge_keeps_one_best_entry_and_counts_a_shared_deal_once(referee):
    account, visitor = with_account(), guest()
    referee.win(account, detours=1)
    best = referee.win(visitor)
    referee.win(visitor, "bakers-game")
    accounts.adopt(visitor, account.user)
    assert [(win, win.player) for win in listed(RANKING)] == [(best, account)]
    assert [solved.players for solved in listed("/leaderboard/")] == [1, 1]
    assert [(tally.player, tally.deals) for tally in listed("/leaderboard/players/")] == [(account, 2)]


def test_a_last_move_made_during_a_merge_wins_for_the_account(referee):
    account, visitor = with_account(), guest()
    game, last = referee.almost_win(visitor)
    accounts.adopt(visitor, account.user)
    play.move(game, last)
    assert Win.objects.get().player == account


def test_a_hidden_player_leaves_every_list_and_comes_back(referee, client):
    ada = guest()
    best, second = referee.win(ada), referee.win(detours=1)
    accounts.set_hidden(ada, True)
    referee.win(ada, "bakers-game")
    assert listed(RANKING) == [second]
    assert [(solved.players, solved.fewest, solved.fastest) for solved in listed("/leaderboard/")] == [
        (1, second, second)
    ]
    assert [tally.player for tally in listed("/leaderboard/players/")] == [second.player]
    assert client.get(best.get_absolute_url()).status_code == 404
    assert ada.client.get(best.get_absolute_url()).status_code == 200
    accounts.set_hidden(ada, False)
    assert listed(RANKING) == [best, second]
    assert len(listed("/leaderboard/")) == 2


def test_a_removed_entry_gives_way_to_the_next_best_and_the_last_takes_the_deal_off(referee, client):
    ada = guest()
    best, second = referee.win(ada), referee.win(ada, detours=1)
    leaderboard.remove_entry(best)
    assert listed(RANKING) == [second]
    assert client.get(best.get_absolute_url()).status_code == 404
    assert ada.client.get(best.game.get_absolute_url()).status_code == 200
    personal_data.erase(ada)
    assert summaries() == ([], [], [])


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time: use --postgres.")
def test_writers_that_race_leave_the_summaries_right(transactional_db, clock):
    referee = Referee(clock)

    def last_move(game, text):
        copy = Game.objects.get(pk=game.pk)
        return partial(play.move, copy, text)

    for _ in range(6):
        account, merged, hidden, erased, twice = with_account(), guest(), guest(), guest(), guest()
        removed = referee.win(twice)
        for player in (merged, hidden, erased):
            referee.win(player, "bakers-game")
            referee.win(player)
        doubled = referee.almost_win(twice)
        writers = [
            last_move(*doubled),
            last_move(*doubled),
            last_move(*referee.almost_win(twice, kings_only=True)),
            last_move(*referee.almost_win(merged)),
            last_move(*referee.almost_win(hidden, kings_only=True)),
            partial(accounts.adopt, merged, account.user),
            partial(accounts.set_hidden, hidden, True),
            partial(personal_data.erase, erased),
            partial(leaderboard.remove_entry, removed),
        ]
        assert race(writers).count("stale") == 1
        assert (twice.wins.count(), account.wins.count()) == (2, 3)
        assert_standings_stand()


def race(writers):
    start = Barrier(len(writers))

    def run(writer):
        start.wait()
        try:
            return writer()
        except play.Stale:
            return "stale"
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writers)) as pool:
        return list(pool.map(run, writers))
