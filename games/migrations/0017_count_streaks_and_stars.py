"""Counts streaks apart by options, and gives a star for each daily that was won after its day.

A stored streak stays, under the options "*", if it is longer than any that replaces it.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef, Subquery


def count(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(editor.connection.alias)

    dailies = rows("Daily").filter(deal=OuterRef("deal"))
    late = rows("Win").filter(
        daily=None, options=F("deal__daily__options"), won_at__date__gt=F("deal__daily__day")
    )
    daily = Subquery(dailies.values("pk"))
    late.filter(game__started_at__date__lte=F("deal__daily__day")).update(daily=daily, timing="overnight")
    late.update(daily=daily, timing="made-up")

    streaks = rows("WinStreak")
    streaks.update(options="*")
    marks = rows("Assistance").filter(player=OuterRef("player"), deal=OuterRef("deal"))
    attempts = (
        rows("Game")
        .filter(attempt=1, mode="standard")
        .annotate(helped=Exists(marks))
        .order_by("player_id", "variant", "options", "pk")
        .values_list(
            "player", "variant", "options", "pk", "status", "started_at", "undos", "helped", "win__assisted"
        )
    )
    counted = [
        _count(streaks.model(player_id=player, variant=variant, options=options), games)
        for (player, variant, options), games in groupby(attempts.iterator(), key=lambda game: game[:3])
    ]
    streaks.bulk_create([streak for streak in counted if streak.counted_to], batch_size=500)
    as_long = streaks.exclude(options="*").filter(
        player=OuterRef("player"), variant=OuterRef("variant"), best__gte=OuterRef("best")
    )
    streaks.filter(Exists(as_long), options="*").delete()


def _count(streak: Any, games: Iterable[tuple[Any, ...]]) -> Any:
    for *_, pk, status, started_at, undos, helped, assisted in games:
        if status == "playing" and not helped:
            break
        streak.counted_to = pk
        if (week := started_at.strftime("%G-W%V")) > streak.week:
            streak.week, streak.week_current, streak.week_best = week, 0, 0
        if status != "won" or assisted:
            streak.current = streak.week_current = streak.strict_current = 0
        elif assisted is not None:
            streak.current += 1
            streak.week_current += 1
            streak.strict_current = 0 if undos else streak.strict_current + 1
            streak.strict_best = max(streak.strict_best, streak.strict_current)
            if streak.current > streak.best:
                streak.best, streak.best_reached = streak.current, pk
            if streak.week_current > streak.week_best:
                streak.week_best, streak.week_best_reached = streak.week_current, pk
    return streak


def forget(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Streaks are counted again from the games when they are next read."""
    alias = editor.connection.alias
    apps.get_model("games", "WinStreak").objects.using(alias).delete()
    apps.get_model("games", "Win").objects.using(alias).exclude(timing="day").update(daily=None, timing="day")


class Migration(migrations.Migration):
    dependencies = [("games", "0016_streaks_and_stars")]

    operations = [migrations.RunPython(count, forget)]
