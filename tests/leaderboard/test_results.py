"""What the panel that ends a game says."""

from games.deals import dealing
from games.engine import rules_for, shuffled
from tests.deals.marks import mark

from .wins import deal_of, guest, new_deal


def test_a_lone_winner_is_not_called_first_of_one(referee):
    result = referee.result(referee.win(guest("Ada")).game)
    assert result == (
        "Your first Eight Off win without help. Your streak is 1. Nobody else is ranked on this deal yet. "
        "Listed as Ada · Ranking · Watch the replay"
    )


def test_it_gives_the_rank_of_the_players_best(referee):
    referee.win(pace=9)
    ada = guest()
    assert "You rank 2nd of 2 by moves and 1st of 2 by time." in referee.result(
        referee.win(ada, detours=1).game
    )
    worse = referee.result(referee.win(ada, detours=2, pace=0).game)
    assert (
        "You rank 2nd of 2 by moves (with your best, 70) and 1st of 2 by time (with your best, 0:18). "
        "This game was too fast to rank by time."
    ) in worse
    assert "Only first attempts add to it." in worse


def test_a_personal_best_is_against_earlier_wins_under_the_same_options(referee):
    ada = guest()
    referee.win(ada, detours=3, pace=2)
    wins = [
        referee.win(ada, deal=new_deal(), detours=1, pace=3),
        referee.win(ada, deal=new_deal(), detours=1, pace=1),
        referee.win(ada, detours=2, pace=0),
        referee.win(ada, kings_only=True, detours=9),
        referee.win(ada, deal=new_deal()),
    ]
    assert [referee.result(win.game).partition(" Your streak")[0] for win in wins] == [
        "Personal best: fewest moves (was 74).",
        "Personal best: fastest time (was 0:44).",
        "Your best on this deal (was 74 moves).",
        "Your first Eight Off win with kings only without help.",
        "Personal best: fewest moves (was 70) and fastest time (was 0:18).",
    ]


def test_a_win_with_help_sets_no_best_and_ranks_among_its_kind(referee):
    ada, bob = guest(), guest()
    referee.win(ada, deal=new_deal(), detours=1)
    for player in (bob, ada):
        mark(player, deal_of())
        result = referee.result(referee.win(player).game)
    assert result.startswith("Your streak is 0; your best is 1. A win with help does not add to it.")
    assert "Among wins with help, you rank 2nd of 2" in result


def test_a_loss_shows_only_the_streak_and_an_upload_says_that_it_is_unranked(referee):
    ada = guest()
    assert referee.result(referee.lose(ada)) == ""
    referee.win(ada, deal=new_deal())
    assert referee.result(referee.lose(ada, deal=new_deal())) == "Your streak is 0; your best is 1."
    assert referee.win(ada, deal=dealing.from_cards(rules_for("eight-off"), shuffled(2))) is None
    assert referee.result(ada.games.latest("pk")) == "Uploaded decks and pasted boards are not ranked."
