"""Marks those who gave up in past races."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # A game that was given up after its race had become practice by then.
    placings = apps.get_model("games", "Placing").objects.using(editor.connection.alias)
    placings.filter(game__mode="race", game__status="given-up").update(gave_up=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_race_results")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
