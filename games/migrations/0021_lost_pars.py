"""Have the worker look again for the par of each win that has none: its task may have been lost."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def ask_again(apps: Any, _editor: Any) -> None:
    errand, now = apps.get_model("games", "Errand"), timezone.now()
    wins = apps.get_model("games", "Win").objects.filter(par=None).values_list("pk", flat=True)
    errand.objects.bulk_create(
        (errand(name="find_par", arguments=[[pk], {}], due_at=now) for pk in wins), 500
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0020_coach_jobs")]

    operations = [migrations.RunPython(ask_again, migrations.RunPython.noop)]
