import re

from games.coach import review, searches, way_back
from games.engine import Kind, deal, play, rules_for
from games.engine.piles import STOCK
from games.formats.notation import walk
from games.models import Assistance, DealAnalysis, Job
from games.solver import Result, Verdict, solve
from tests.coach.asking import answer
from tests.coach.games import LOSING_FREECELL
from tests.lines import WINS
from tests.markup import collapsed
from tests.positions import changed
from tests.seat import Seat, board_url

NUMBER, MOVES, LOST_AT = LOSING_FREECELL


def reviewed(seat, coach):
    url = seat.state["url"] + "review/"
    seat.client.post(url)
    coach.work()
    return seat.client.get(url, follow=True).text


def strip(seat):
    """For each position: w if a win is known, l if it is lost, and otherwise n."""
    told = review.tell(seat.game)
    lost = range(told.first_lost, seat.game.ply + 1) if told.first_lost is not None else ()
    return "".join(
        "w" if each.value is not None else "l" if each.ply in lost else "n" for each in told.points
    )


def test_a_review_names_the_move_that_lost_and_one_that_wins(coach):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    page = collapsed(reviewed(seat, coach))
    assert strip(seat) == "wwwwlll"
    assert f"Move {LOST_AT}: mistake" in page
    assert re.search(r"“Move the [^.]*” lost the game. “Move the [^.]*” would have won", page)
    assert (
        f"You made 6 moves. Par, the length of the coach's win, is {DealAnalysis.objects.get().par}." in page
    )
    before = walk(MOVES, seat.game.opening)[LOST_AT - 2].after
    better = walk(Job.objects.get(kind="review").answer["line"], before)[0].move
    assert solve(play(before, better)).verdict == "winnable"
    assert Assistance.objects.get().reason == "solver"


def test_what_the_worker_stores_has_no_words(coach):
    reviewed(Seat("/klondike/3/").play("sw sw give-up"), coach)
    answer = Job.objects.get(kind="review").answer
    texts = [
        each for facts in (answer, *answer["points"]) for each in facts.values() if isinstance(each, str)
    ]
    assert texts
    assert not re.search("[a-z]{4}", " ".join(texts))


def test_merely_opening_the_review_of_a_loss_tells_nothing(coach):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    page = seat.client.get(seat.state["url"] + "review/").text
    assert ("Review this game" in page, strip(seat)) == (True, "")
    assert not Assistance.objects.exists()


def test_an_undecided_position_is_not_blamed(coach, monkeypatch):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    undecided = walk(MOVES, seat.game.opening)[LOST_AT - 1].after
    monkeypatch.setattr(
        searches,
        "solve",
        lambda at, **options: Result(Verdict.UNKNOWN) if at == undecided else solve(at, **options),
    )
    page = collapsed(reviewed(seat, coach))
    assert strip(seat) == "wwwwnll"
    assert "lost the game" not in page
    assert re.search("After move 5, “[^”]*”, the game could not be won. ?<", page)
    assert "or by an earlier move" in page


def test_giving_up_too_soon_and_an_impossible_deal_are_told_apart(coach):
    assert "could still be won" in reviewed(Seat("/freecell/1/").play("3a give-up"), coach)
    assert "impossible from the start" in reviewed(Seat("/freecell/11982/").play("1a give-up"), coach)


def test_the_review_of_a_win_counts_par_as_a_player_and_is_no_help(coach):
    seat = Seat("/bakers-game/2/").play(WINS["bakers-game", 2])
    page = collapsed(reviewed(seat, coach))
    assert set(strip(seat)) == {"w"}
    assert not Assistance.objects.exists()
    rating = DealAnalysis.objects.get()
    assert f"You made {seat.game.moves} moves. Par, the length of the coach's win, is {rating.par}." in page
    assert Seat("/bakers-game/2/", autoplay=False).play(rating.line).game.moves == rating.par


def test_only_its_player_reviews_a_game_and_only_once_it_is_over(coach, client):
    seat = Seat().play("3a")
    url = seat.state["url"] + "review/"
    assert seat.client.post(url).status_code == 400
    seat.play("give-up")
    assert url in seat.html
    assert client.get(url).status_code == 404


def test_a_review_is_kept_when_another_attempt_is_reviewed(coach):
    first = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    reviewed(first, coach)
    reviewed(Seat(f"/freecell/{NUMBER}/", first.client).play("1c give-up"), coach)
    assert "mistake" in first.client.get(first.state["url"] + "review/", follow=True).text


def test_a_review_starts_to_show_before_it_ends(coach, monkeypatch):
    monkeypatch.setattr(way_back, "SLICE_SECONDS", 0)
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    url = seat.state["url"] + "review/"
    seat.client.post(url)
    coach.send_open()
    assert [coach.step(), coach.step()] == ["reviews_job"] * 2
    assert re.search(
        r'<path d="M0 [\d.]+L\d+ [\d.]+"',
        seat.client.get(url + "?poll=1", headers={"HX-Request": "true"}).text,
    )


def test_a_win_shows_its_wasted_moves_and_the_shorter_way_is_help(coach):
    seat = Seat("/freecell/1/").play("6a ab bc cd da " + WINS["freecell", 1].partition(" ")[2])
    reviewed(seat, coach)
    told = review.tell(seat.game)
    assert told.points[0].value <= seat.game.moves - 4
    turn, wasted = told.moments[0].turn, told.moments[0].weight
    url = f"{seat.state['url']}review/{turn.ply}/"
    assert (seat.client.get(url).status_code, Assistance.objects.count()) == (302, 0)
    page = seat.client.post(url, follow=True).text
    line = walk(told.winning_line(turn.ply), turn.position)
    assert line[-1].after.is_won
    assert turn.at + len(line) + wasted <= seat.game.moves
    assert f"line: {turn.at + len(line)} moves" in page
    assert Assistance.objects.count() == 1


def test_trying_again_starts_an_unranked_game_at_that_move(coach):
    seat = Seat("/klondike/3/?draw=3").play("sw sw sw give-up")
    url = seat.client.post(seat.state["url"] + "again/", {"at": (at := seat.game.log.get(ply=2).moves)}).url
    again = Seat(url, seat.client).play("sw")
    assert (again.game.snapshot, again.game.is_ranked) == (seat.game.snapshot, False)
    assert again.game.name == f"Klondike #3, from move {at}"


def twins():
    """Two Klondike games that differ only in unseen cards."""
    position = deal(rules_for("klondike", draw=3), 3)
    (sixth, last), stock = position.columns[5:], position.cards(STOCK)
    swapped = dict(
        zip(
            position.rules.piles_of[Kind.COLUMN][5:],
            [(last[0], *sixth[1:]), (sixth[0], *last[1:])],
            strict=True,
        )
    )
    other = changed(position, swapped | {STOCK: (*stock[14::-1], *stock[15:])})
    return [Seat(board_url(each)) for each in (position, other)]


def test_unseen_cards_change_neither_a_fair_hint_nor_the_blame(coach):
    said = []
    for seat in twins():
        seat.client.post("/settings/", {"hints": "fair", "only": "hints"})
        hint = answer(seat.play("sw"), coach)
        assert (hint["state"], "in 10" in hint["words"], "looked at hidden" in hint["words"]) == (
            "fair",
            True,
            False,
        )
        reviewed(seat.play("sw give-up"), coach)
        told = review.tell(seat.game)
        said.append((hint["html"], [each.value for each in told.points], [each[1:] for each in told.moments]))
    assert said[0] == said[1]
