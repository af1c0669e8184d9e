import importlib
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.deals import daily, dealing
from games.engine import deal, rules_for, shuffled
from games.models import Game
from tests.leaderboard.wins import guest
from tests.seat import Seat

pytestmark = pytest.mark.django_db
RULES = rules_for("freecell")


def test_a_stored_title_becomes_facts_that_give_the_same_name(clock):
    numbered, upload = dealing.stored(dealing.numbered(RULES, 1)), dealing.from_cards(RULES, shuffled(1))
    todays = daily.fix(daily.today(), RULES, dealing.numbered(RULES, 2), checked=True).deal
    board, retried = (dealing.from_board(deal(RULES, 1), origin) for origin in (None, numbered))
    stored = [
        (todays, "standard", "FreeCell daily, 1 Jan", ""),
        (upload, "lesson", "Learn FreeCell", ""),
        (board, "puzzle", "FreeCell puzzle 12", ""),
        (numbered, "race", "FreeCell race", ""),
        (numbered, "practice", "FreeCell race", ""),
        (retried, "practice", "FreeCell #1, from move 0", ""),
        (dealing.from_board(deal(RULES, 1), board), "practice", "mine.txt, from move 3", "mine.txt"),
        (upload, "practice", "class, deck 1.txt, deck 7", "class, deck 1.txt"),
        (upload, "practice", "Pasted decks, deck 2", ""),
        (board, "practice", "My puzzle 4", "My puzzle 4"),
    ]
    for each, mode, title, _ in stored:
        Game.objects.create(
            player=guest(), deal=each, variant="freecell", mode=mode, title=title, played_at=clock.now
        )
    migration = importlib.import_module("games.migrations.0009_titles_to_facts")
    migration.split_titles(apps, SimpleNamespace(connection=connection))
    named = [(game.name.removesuffix(" 2030"), game.title) for game in Game.objects.order_by("pk")]
    now = {
        "class, deck 1.txt, deck 7": "FreeCell: class, deck 1.txt, deck 7",
        "Pasted decks, deck 2": "FreeCell: pasted deck 2",
    }
    assert named == [(now.get(name, name), title) for _, _, name, title in stored]


def test_only_the_files_name_is_stored():
    game = Seat(dealing.from_cards(RULES, shuffled(617)).url("title=class.txt&part=3")).play("2a").game
    assert (game.name, game.title, game.part) == ("FreeCell: class.txt, deck 3", "class.txt", 3)
