import re
from html import unescape

import pytest

from games.engine import Kind, deal, figures, legal_moves
from games.engine.catalogue import GAMES
from games.engine.moves import make
from games.formats.notation import walk
from games.learn import guide, ideas
from games.models import Assistance
from games.solver import solve
from tests.seat import Seat

pytestmark = pytest.mark.django_db
END = "That is the end of the lesson."
CHOSEN = [key for key, rules in GAMES.items() if figures.measured(rules, "lesson").get("moves")]


def said(seat):
    return unescape(re.search(r'<div class="guide">(.*?)<div class="surface', seat.html)[1])


def lit(seat):
    return dict(re.findall(r'data-(\w+)="([^"]*)"', said(seat)))


def taken(seat):
    """Follows the guide to its end, and returns all that it said on the way."""
    heard = []
    while move := lit(seat):
        heard.append(said(seat))
        pile = seat.html.split(f'data-pile="{move["source"]}"')[1].split("data-pile=")[0]
        if move["target"] and not seat.rules.layout.one_tap:
            tapped = re.findall(r'data-to="([^" ]*)', pile)[-int(move["size"])]
            assert tapped == move["target"]
        seat.play(move["move"])
    assert END in said(seat)
    return " ".join(heard)


def at_lesson(key, **more):
    seat = Seat(f"/{key}/learn/", **more)
    seat.rules = GAMES[key]
    return seat


@pytest.mark.parametrize("key", GAMES)
def test_following_the_guide_teaches_every_idea(key):
    rules, seat = GAMES[key], at_lesson(key)
    assert str(rules.win.sentence(rules)) in said(seat)
    assert "the lit " in said(seat) or "one lit card" in said(seat)
    heard = taken(seat)
    # A game with no chosen deal may have to say an idea without showing it.
    told = heard if key in CHOSEN else heard + said(seat)
    assert [idea for idea in ideas.ideas_of(rules) if str(idea.words) not in told] == []
    assert (str(ideas.FLYING_HOME) in heard + said(seat)) == ideas.cards_fly_home(rules)
    assert (seat.game.is_ranked, Assistance.objects.count()) == (False, 0)
    if key in CHOSEN:
        assert seat.game.move_text() == figures.measured(rules, "lesson")["moves"]
        assert seat.game.ply <= 25


def test_spiders_lesson_says_that_runs_leave_and_that_a_space_blocks_the_deal():
    heard = taken(at_lesson("spider"))
    assert "They then leave by themselves" in heard
    assert "It waits while a column is empty" in heard


def test_flying_home_is_explained_when_it_first_happens():
    seat = at_lesson("freecell")
    while int(seat.state["made"]) == int(seat.state["ply"]):
        assert str(ideas.FLYING_HOME) not in said(seat)
        seat.play(lit(seat)["move"])
    assert str(ideas.FLYING_HOME) in said(seat)


def test_a_stray_move_skips_no_idea_though_it_shows_one():
    seat, position = at_lesson("freecell"), deal(GAMES["freecell"], guide.lesson_number(GAMES["freecell"]))
    first, on_show = said(seat), guide.Lesson.at(position).idea
    stray = next(
        move
        for move in legal_moves(position)
        if move.target.kind is Kind.CELL and not on_show.is_shown_by(make(position, move))
    )
    assert "<small>1 of" in said(seat.play(str(stray)))
    assert said(seat.play("undo")) == first
    heard = taken(seat.play(str(stray)))
    assert all(str(idea.words) in heard for idea in ideas.ideas_of(position.rules))


def test_how_to_move_is_said_until_a_card_has_been_moved():
    seat = at_lesson("klondike")
    assert "tap it or drag it" in said(seat)
    assert "tap it or drag it" in said(seat.play("s"))
    assert "tap it or drag it" not in said(seat.play("undo").play(lit(seat)["move"]))


def test_a_lesson_can_be_taken_again():
    seat = at_lesson("klondike")
    first = said(seat)
    taken(seat)
    again = at_lesson("klondike", client=seat.client)
    assert 'value="restart">Take it again' in said(again).replace("> ", ">")
    assert said(again.play("restart")) == first
    again.play(lit(again)["move"]).play("give-up")
    assert '<a href="/klondike/learn/">Take the lesson again' in again.html
    assert said(at_lesson("klondike", client=seat.client)) == first


def test_a_lesson_works_with_autoplay_off():
    heard = taken(at_lesson("freecell", autoplay=False))
    assert all(str(idea.words) in heard for idea in ideas.ideas_of(GAMES["freecell"]))
    assert str(ideas.FLYING_HOME) not in heard


def test_a_game_that_has_not_been_measured_has_a_lesson_too(monkeypatch):
    monkeypatch.setattr(figures, "measured", lambda rules, part: {})
    monkeypatch.setattr(guide, "_script", guide._script.__wrapped__)
    seat = at_lesson("yukon")
    told = taken(seat) + said(seat)
    assert all(str(idea.words) in told for idea in ideas.ideas_of(GAMES["yukon"]))


@pytest.mark.slow
@pytest.mark.parametrize("key", CHOSEN)
def test_the_deal_can_still_be_won_at_the_lessons_end(key):
    rules = GAMES[key]
    chosen = figures.measured(rules, "lesson")
    assert solve(walk(chosen["moves"], deal(rules, chosen["number"]))[-1].after).moves
