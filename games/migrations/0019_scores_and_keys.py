"""Brings stored scores up to date, and gives stored searches the keys of today's engine."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.coach.lines import key_of
from games.engine.catalogue import rules_from_key
from games.formats.snapshot import unpack


def forgive_debts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Release 1.0.0 let Klondike's standard score fall below 0."""
    for name, prefix in (("Game", ""), ("PlayedMove", "game__")):
        standard = {f"{prefix}variant": "klondike", f"{prefix}scoring_key": ""}
        apps.get_model("games", name).objects.using(editor.connection.alias).filter(
            score__lt=0, **standard
        ).update(score=0)


def score_tripeaks(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def peaks(snapshot: str) -> int:
        return sum(map(bool, snapshot.split(",")[:3]))

    games = apps.get_model("games", "Game").objects.using(editor.connection.alias).filter(variant="tripeaks")
    entries = apps.get_model("games", "PlayedMove").objects.using(editor.connection.alias)
    for pk, ply, board in list(games.values_list("pk", "ply", "deal__board")):
        log, score, run, left = (
            list(entries.filter(game=pk).order_by("ply")),
            0,
            0,
            peaks(board) if board else 3,
        )
        for entry in log:
            was, left, run = left, peaks(entry.snapshot), 0 if entry.text == "sw" else run + 1
            score = score + run + (was - left) * (15 if left else 30) if run else max(score - 5, 0)
            entry.score, entry.carry = score, run
            if entry.ply == ply:
                games.filter(pk=pk).update(score=score, carry=run)
        entries.bulk_update(log, ["score", "carry"], batch_size=200)


def key_searches(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for name in ("Analysis", "DealAnalysis"):
        rows = apps.get_model("games", name).objects.using(editor.connection.alias)
        for pk, variant, options, snapshot in list(rows.values_list("pk", "variant", "options", "snapshot")):
            key = key_of(unpack(snapshot, rules_from_key(variant, options)))
            if not rows.filter(key=key).exists():
                rows.filter(pk=pk).update(key=key)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_score_carry")]

    operations = [
        migrations.RunPython(each, migrations.RunPython.noop)
        for each in (forgive_debts, score_tripeaks, key_searches)
    ]
