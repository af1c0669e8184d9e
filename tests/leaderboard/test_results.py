"""What the panel that ends a game says."""

from games.deals import dealing
from games.engine import rules_for, shuffled
from tests.deals.marks import mark
from tests.seat import Seat

from .wins import LINE, deal_of, guest, new_deal, text_of


def test_a_win_shows_three_figures_its_record_and_one_button(referee):
    game = referee.win(guest("Ada")).game
    screen = referee.screen(game)
    assert screen == "You won! Time 0:16 Moves 68 Your wins 1 Your first win at Eight Off! New deal"
    assert referee.result(game).removeprefix(screen) == (
        " More about this game Wins in a row without help: 1 (best 1). With no undo either: 1 (best 1). "
        "You are on the leaderboard as Ada. Next deal by number Play again Ranking Watch the replay "
        "Statistics Challenge a friend Review"
    )


def test_it_gives_the_rank_of_the_players_best(referee):
    referee.win(pace=9)
    ada = guest()
    for detours, pace in ((1, 1), (2, 0)):
        result = referee.result(referee.win(ada, detours=detours, pace=pace).game)
        assert "On this deal you are 2nd of 2 by moves. By time you are 1st of 2." in result


def test_a_record_is_against_earlier_wins_under_the_same_options(referee):
    ada = guest()
    referee.lose(ada)
    referee.win(ada, detours=3, pace=2)
    helped = new_deal()
    mark(ada, helped)
    wins = [
        lambda: referee.win(ada, deal=helped, detours=1, pace=3),
        lambda: referee.win(ada, deal=new_deal(), detours=1, pace=1),
        lambda: referee.win(ada, detours=2, pace=1),
        lambda: referee.win(ada, kings_only=True, detours=9),
        lambda: referee.win(ada, deal=new_deal()),
    ]
    assert [referee.screen(win().game).removesuffix(" New deal").split(" ", 6)[6] for win in wins] == [
        "Your wins 2 Your fewest moves (was 74)!",
        "Your wins 3 Your best time (was 0:44)!",
        "Your wins 4 Your fewest moves on this deal (was 74)!",
        "Your wins 1 Your first win at Eight Off, kings only!",
        "Wins in a row 2 Your best time (was 0:18)! Your fewest moves (was 70)! "
        "Your longest streak: 2 wins in a row!",
    ]


def test_a_time_that_reads_the_same_is_no_record(referee):
    ada = guest()
    slower, faster = (referee.win(ada, pace=pace) for pace in (0.6, 0.57))
    assert 9_000 < faster.elapsed_ms < slower.elapsed_ms < 10_000
    assert "was" not in referee.screen(faster.game)


def test_a_win_with_help_or_of_an_upload_hears_no_rule_of_the_rankings(referee):
    ada = guest()
    referee.win()
    mark(ada, deal_of())
    assert referee.screen(referee.win(ada).game).endswith("Your first win at Eight Off! New deal")
    referee.win(ada, deal=dealing.from_cards(rules_for("eight-off"), shuffled(2)))
    assert referee.screen(ada.games.latest("pk")) == "You won! Time 0:16 Moves 68 Undos 0 New deal"
    assert not any(" rank" in referee.result(game) for game in ada.games.all())


def test_the_reply_that_ends_a_game_brings_the_strips_new_streak(referee):
    ada = guest()
    referee.win(ada, deal=new_deal())

    def strip(seat):
        return text_of(seat.html.partition("<template data-records>")[2].partition("</template>")[0])

    assert "1 win in a row" in (seat := Seat(new_deal().url(), ada.client)).html
    assert strip(seat.play(LINE)) == "Your best here: 68 moves 2 wins in a row"
    lost = Seat(new_deal().url(), ada.client).play("2h give-up")
    assert "data-records" in lost.html
    assert strip(lost) == ""
