"""Apart from the change of schema: PostgreSQL builds no index in a transaction that has changed rows."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def unrank_custom_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    games.filter(deal__source="custom").update(mode="practice")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_game_modes")]

    operations = [migrations.RunPython(unrank_custom_games, migrations.RunPython.noop)]
