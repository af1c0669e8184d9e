"""The clock under late posts, posts that overtake each other, and a browser with no scripts."""

from itertools import count

import pytest
from django.test import Client

from games import play
from games.models import Game, Win
from tests.leaderboard.wins import words
from tests.lines import WINS
from tests.seat import Seat

pytestmark = pytest.mark.django_db


class Page:
    """A table whose posts wait until `deliver`, and then say how late they are."""

    def __init__(self, clock, url="/freecell/617/", client=None, name="page"):
        self.clock, self.seat, self.unsent = clock, Seat(url, client), []
        self.keys, self.dealt = (f"{name}.{n}" for n in count(1)), self.seat.state.get("clock-from", "")

    def make(self, script):
        """Moves, controls, and seconds to let pass, as in "2a +12 away"."""
        for word in script.split():
            if word.startswith("+"):
                self.clock.advance(seconds=float(word))
            else:
                fields = {"move" if len(word) == 2 or word[0].isdigit() else "do": word}
                self.unsent.append((fields | {"post": next(self.keys), "dealt": self.dealt}, self.clock.now))
        return self

    def deliver(self):
        while self.unsent:
            fields, made = self.unsent.pop(0)
            late = round((self.clock.now - made).total_seconds() * 1000)
            assert self.seat.post(**fields, late=late).status_code == 200
        return self

    @property
    def seconds(self):
        return self.seat.game.clock / 1000


@pytest.mark.parametrize(
    ("script", "seconds"),
    [
        ("+5 2b +7 away +60 back +2", 14),
        ("+5 pause +60 resume +3 2b +1", 9),
        ("+5 pause +5 away +5 back +5 resume +1", 6),
        ("+400 2b +400 2c +1", 601),
        ("+5 2b +5 undo +5 restart +1", 16),
        ("+5 2b +3000000", 305),
    ],
)
@pytest.mark.parametrize("is_cut", [False, True])
def test_the_clock_is_the_same_on_a_cut_link(clock, script, seconds, is_cut):
    page = Page(clock).make("2a").deliver()
    for word in script.split():
        page.make(word)
        if not is_cut:
            page.deliver()
    assert page.deliver().seconds == seconds


def test_a_post_is_believed_only_within_the_time_that_has_passed(clock):
    seat = Page(clock).make("2a +10 2b").deliver().seat
    clock.advance(seconds=20)
    seat.post(move="2c", late=10**12)
    assert (seat.game.elapsed_ms, seat.game.clock) == (10_000, 30_000)
    assert seat.post(move="2d", late=-5000).status_code == 400


@pytest.mark.parametrize(("is_signed", "seconds"), [(True, 20), (False, 0)])
def test_a_first_move_is_never_earlier_than_its_deal_was_shown(clock, is_signed, seconds):
    seat = Seat()
    clock.advance(seconds=20)
    dealt = seat.state["clock-from"]
    seat.post(move="2a", late=200_000, dealt=dealt if is_signed else dealt.replace("2030", "2029"))
    assert seat.game.clock == seconds * 1000


def win_of(clock, cut_after, wait):
    page, moves = Page(clock, "/eight-off/2/"), WINS["eight-off", 2].split()
    for made, move in enumerate(moves, 1):
        page.make(f"+2 {move}")
        if made <= cut_after:
            page.deliver()
    page.make(f"+{wait}").deliver()
    win = Win.objects.get()
    assert (win.elapsed_ms, win.won_at) == (2000 * (len(moves) - 1), clock.now)
    return page.seat, win


@pytest.mark.parametrize(("cut_after", "wait"), [(0, 60), (5, 10)])
def test_a_win_whose_late_posts_took_no_more_than_ten_seconds_off_is_ranked(clock, cut_after, wait):
    assert win_of(clock, cut_after, wait)[1].best_by_time


def test_a_win_whose_late_posts_took_more_is_listed_with_its_time_and_no_rank_by_it(clock):
    seat, win = win_of(clock, 5, 10.1)
    assert (win.best_by_moves, win.best_by_time) == (True, False)
    assert "reached the site late" in words(seat.response)
    listed = words(seat.client.get(win.ranking_url))
    assert (f"0:{win.elapsed_ms // 1000}" in listed, "too fast" in listed) == (True, False)


def test_a_cut_that_is_mended_before_the_end_takes_nothing_off(clock):
    page = Page(clock).make("2a").deliver().make("+5 2b +60").deliver().make("+1 2c").deliver()
    assert (page.seconds, page.seat.game.spared_ms) == (66, 0)


def test_in_a_race_only_the_servers_clock_counts(clock):
    page = Page(clock).make("2a").deliver()
    Game.objects.update(mode=Game.Mode.RACE)
    assert page.make("+5 2b away +60").deliver().seat.game.elapsed_ms == 65_000


def test_a_goodbye_that_overtakes_the_last_move_still_stops_the_clock(clock):
    page = Page(clock).make("2a").deliver().make("+5 2b +1 away")
    page.unsent.reverse()
    assert page.deliver().make("+60").seconds == 6
    assert page.make("2c +1").deliver().seconds == 7


def test_a_goodbye_that_arrives_after_the_return_is_ignored(clock):
    page = Page(clock).make("2a +5 away")
    beacon = page.unsent[-1]
    page.deliver().make("+60 back +1").deliver().unsent.append(beacon)
    assert page.deliver().make("+1").seconds == 7


def test_a_goodbye_that_races_a_move_is_not_lost(clock):
    page = Page(clock).make("2a").deliver()
    read_before = page.seat.game
    page.make("+5 2b").deliver()
    play.leave(read_before, "page.9")
    assert page.make("+60").seconds == 5


def test_the_window_that_was_last_played_in_stops_the_clock(clock):
    one = Page(clock).make("2a").deliver()
    Page(clock, client=one.seat.client, name="other").make("back").deliver()
    assert one.make("+5 2b +1 away +60").deliver().seconds == 6


def test_a_beacon_needs_no_header_and_gets_no_page(clock):
    page = Page(clock).make("2a").deliver().make("+5")
    assert page.seat.client.post(page.seat.state["url"], {"do": "away", "post": "page.2"}).status_code == 204
    assert page.make("+60").seconds == 5


def test_an_undo_takes_back_only_what_it_names():
    seat = Seat().play("2a 2b")
    assert (seat.post(do="undo", ply=1).status_code, seat.state["ply"]) == (422, "2")
    assert (seat.post(do="undo", ply=2).status_code, seat.state["ply"]) == (200, "1")


def without_scripts():
    client = Client()
    client.post("/freecell/617/", {"move": "2a", "version": 0}, follow=True)
    return client, Game.objects.get()


@pytest.mark.parametrize("other", ["/", "/leaderboard/", "/freecell/rules/", "/freecell/1/"])
def test_without_scripts_another_page_stops_the_clock_and_the_table_starts_it(clock, other):
    client, game = without_scripts()
    for address, seconds in ((other, 12), (game.get_absolute_url(), 60), (other, 3), ("/games/", 60)):
        clock.advance(seconds=seconds)
        client.get(address)
    assert Game.objects.get().clock == 15_000


@pytest.mark.parametrize("address", ["/favicon.ico", "/manifest.webmanifest", "/freecell/617/?pick=2"])
def test_without_scripts_what_the_table_itself_fetches_does_not_stop_the_clock(clock, address):
    client, _ = without_scripts()
    client.get(address)
    clock.advance(seconds=9)
    assert Game.objects.get().clock == 9000


def test_with_scripts_another_tab_does_not_stop_the_clock(clock):
    client, _ = without_scripts()
    page = Page(clock, client=client).make("back").deliver()
    client.get("/leaderboard/")
    assert page.make("+9").seconds == 9
