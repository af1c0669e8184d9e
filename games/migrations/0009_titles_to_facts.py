"""Keeps of each game's title only the name of the player's file, and the number that followed it."""

import re

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

NUMBERED = re.compile(r"(.*)(?:, deck|, from move| puzzle) ([0-9]{1,9})")


def split_titles(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias).exclude(title="")
    games.exclude(deal__source="custom", mode__in=["practice", "puzzle"]).update(title="")
    for pk in list(games.values_list("pk", flat=True)):
        game = games.select_related("deal").get(pk=pk)
        match, deal = NUMBERED.fullmatch(game.title), game.deal
        if match and (game.mode == "puzzle" or deal.origin_id or not deal.board):
            while deal.origin:
                deal = deal.origin
            is_a_file = game.mode != "puzzle" and deal.source == "custom" and match[1] != "Pasted decks"
            games.filter(pk=pk).update(title=match[1] if is_a_file else "", part=int(match[2]))


class Migration(migrations.Migration):
    dependencies = [("games", "0008_game_part")]

    operations = [migrations.RunPython(split_titles, migrations.RunPython.noop)]
