"""Gives existing wins their game and number, and existing players their streaks and standings.

Apart from the change of schema: PostgreSQL builds no index in a transaction that has changed rows.
"""

from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, Min, OuterRef, Subquery
from django.utils import timezone

WEEK = "%G-W%V"


def count_records(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(editor.connection.alias)

    deal = rows("Deal").filter(pk=OuterRef("deal"))
    rows("Win").update(variant=Subquery(deal.values("variant")), number=Subquery(deal.values("number")))

    now = timezone.now()
    week, streaks = now.strftime(WEEK), list(_streaks(rows))
    rows("WinStreak").bulk_create(streaks, batch_size=500)
    standings: dict[tuple[int, str, str, str], tuple[int, int]] = {}
    for streak in streaks:
        bests = {
            "": (streak.best, streak.best_reached),
            streak.week: (streak.week_best, streak.week_best_reached),
        }
        for period in bests.keys() & {"", week}:
            for variant in ("", streak.variant) if bests[period][0] else ():
                key = streak.player_id, "streak", variant, period
                standings[key] = min(bests[period], standings.get(key, (0, 0)), key=lambda b: (-b[0], b[1]))

    monday = now.replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=now.weekday())
    solved = rows("Win").filter(won_at__gte=monday).values_list("player", "variant", "assisted", "deal")
    for player, game, assisted, _, first in solved.annotate(first=Min("pk")).order_by("first"):
        for variant in ("", game):
            key = player, "assisted" if assisted else "deals", variant, week
            standings[key] = standings.get(key, (0, 0))[0] + 1, first

    hidden = set(rows("Player").filter(hidden=True).values_list("pk", flat=True))
    fields = ("player_id", "measure", "variant", "week", "value", "reached")
    standing = apps.get_model("games", "Standing")
    rows("Standing").bulk_create(
        (
            standing(**dict(zip(fields, (*key, *value), strict=True)), listed=key[0] not in hidden)
            for key, value in standings.items()
        ),
        batch_size=500,
    )


def _streaks(rows: Any) -> Iterator[Any]:
    marks = rows("Assistance").filter(player=OuterRef("player"), deal=OuterRef("deal"))
    attempts = (
        rows("Game")
        .filter(attempt=1, mode="standard")
        .annotate(helped=Exists(marks))
        .order_by("player_id", "variant", "pk")
        .values_list("player", "variant", "pk", "status", "started_at", "helped", "win__assisted")
    )
    for (player, variant), games in groupby(attempts.iterator(), key=lambda game: game[:2]):
        streak = rows("WinStreak").model(player_id=player, variant=variant)
        for *_, pk, status, started_at, helped, assisted in games:
            if status == "playing" and not helped:
                break
            streak.counted_to = pk
            if (week := started_at.strftime(WEEK)) > streak.week:
                streak.week, streak.week_current, streak.week_best = week, 0, 0
            if status != "won" or assisted:
                streak.current = streak.week_current = 0
            elif assisted is not None:
                streak.current += 1
                streak.week_current += 1
                if streak.current > streak.best:
                    streak.best, streak.best_reached = streak.current, pk
                if streak.week_current > streak.week_best:
                    streak.week_best, streak.week_best_reached = streak.week_current, pk
        if streak.counted_to:
            yield streak


def forget_records(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for model in ("WinStreak", "Standing"):
        apps.get_model("games", model).objects.using(editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_records")]

    operations = [migrations.RunPython(count_records, forget_records)]
