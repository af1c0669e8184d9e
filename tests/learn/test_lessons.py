import re

import pytest

from games.engine import deal
from games.engine.catalogue import GAMES, every_rules
from games.learn import guide, ideas, words
from games.models import Assistance
from games.solver import solve
from tests.positions import rules_id
from tests.seat import Seat

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("key", GAMES)
def test_following_the_guide_shows_every_idea_in_a_few_moves(key):
    seat, shown = Seat(f"/{key}/learn/"), ""
    while move := re.search(r'class="guide">.*?data-move="([^"]+)"', seat.html):
        assert "Leave the guide" in seat.html
        shown += seat.html.replace("&#x27;", "'")
        seat.play(move[1])
    assert "That is the whole game" in seat.html
    assert ("Only a king can fill" in seat.html) == GAMES[key].kings_only
    assert all(idea.words in shown for idea in ideas.ideas_of(GAMES[key]))
    assert (seat.game.ply <= 20, seat.game.is_ranked, Assistance.objects.count()) == (True, False, 0)
    assert Seat(f"/{key}/learn/", seat.client).state["url"] == seat.state["url"]


def test_the_guide_follows_a_player_who_goes_another_way():
    seat = Seat("/freecell/learn/")
    first = re.search(r"<small>1 of \d</small>(.*?)<strong>", seat.html)[1]
    assert "<small>2 of" in seat.play("8a").html
    assert first in seat.play("undo").html


@pytest.mark.parametrize("rules", list(every_rules()), ids=rules_id)
def test_the_rules_explain_each_word_once_where_it_first_appears(rules):
    lines = words.explained_rules(rules)
    for pattern, word, _ in words.GLOSSARY:
        uses = [index for index, line in enumerate(lines) if re.search(rf"\b(?:{pattern})\b", line.text)]
        assert [index for index, line in enumerate(lines) if word in dict(line.new_words)] == uses[:1]
    assert (len(ideas.tips_for(rules)), "can be won" in words.how_often_winnable(rules)) == (3, True)


@pytest.mark.parametrize("key", GAMES)
def test_the_guided_deal_can_be_won(key):
    assert solve(deal(GAMES[key], guide.lesson_number(GAMES[key]))).moves
