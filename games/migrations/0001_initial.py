import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=30)),
                (
                    "source",
                    models.CharField(
                        choices=[("number", "Number"), ("shuffle", "Shuffle"), ("custom", "Custom")],
                        max_length=10,
                    ),
                ),
                ("slug", models.CharField(max_length=32)),
                ("number", models.BigIntegerField(blank=True, null=True)),
                ("cards", models.TextField(blank=True)),
                ("board", models.TextField(blank=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("variant", "source", "slug"), name="one_deal")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest_key", models.CharField(editable=False, max_length=64, null=True, unique=True)),
                ("name", models.CharField(max_length=40)),
                ("name_key", models.TextField(editable=False, unique=True)),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="Kept off the leaderboard, with no public page."
                    ),
                ),
                ("preferences", models.JSONField(blank=True, default=dict)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=games.models.game.new_key, editable=False, max_length=16, unique=True
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("variant", models.CharField(max_length=30)),
                ("options", models.CharField(blank=True, max_length=100)),
                ("scoring_key", models.CharField(blank=True, max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "In progress"), ("won", "Won"), ("given-up", "Given up")],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("removed", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("ply", models.PositiveIntegerField(default=0)),
                ("last_ply", models.PositiveIntegerField(default=0)),
                ("snapshot", models.TextField()),
                ("moves", models.PositiveIntegerField(default=0)),
                ("score", models.IntegerField(default=0)),
                ("undos", models.PositiveIntegerField(default=0)),
                ("paused", models.BooleanField(default=False)),
                ("elapsed_ms", models.BigIntegerField(default=0)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("played_at", models.DateTimeField()),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.deal"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assistance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("hint", "a hint"),
                            ("solver", "the solver"),
                            ("solution", "an imported solution"),
                            ("export", "an export of hidden cards"),
                            ("replay", "another player's replay"),
                        ],
                        max_length=10,
                    ),
                ),
                ("given_at", models.DateTimeField(auto_now_add=True)),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assistance",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assistance",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("variant", models.CharField(max_length=30)),
                ("checked", models.BooleanField(default=False)),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="daily", to="games.deal"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dailies",
                "constraints": [models.UniqueConstraint(fields=("day", "variant"), name="one_daily")],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ply", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("snapshot", models.TextField()),
                ("moves", models.PositiveIntegerField()),
                ("score", models.IntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["ply"],
                "constraints": [models.UniqueConstraint(fields=("game", "ply"), name="one_ply")],
            },
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("player", "deal", "attempt"), name="one_attempt"),
        ),
        migrations.AddConstraint(
            model_name="assistance",
            constraint=models.UniqueConstraint(fields=("player", "deal"), name="one_mark"),
        ),
    ]
