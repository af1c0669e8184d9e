import django.db.models.deletion
import django.utils.timezone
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
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                ("variant", models.CharField(max_length=30)),
                ("options", models.CharField(blank=True, max_length=100)),
                ("snapshot", models.TextField()),
                ("effort", models.PositiveSmallIntegerField(default=0)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("winnable", "winnable"),
                            ("impossible", "impossible"),
                            ("unknown", "unknown"),
                        ],
                        default="unknown",
                        max_length=10,
                    ),
                ),
                ("line", models.TextField(blank=True)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("compiled", models.JSONField(default=list)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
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
            },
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
            ],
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
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=30)),
                ("options", models.CharField(blank=True, max_length=100)),
                ("snapshot", models.TextField()),
                ("effort", models.PositiveSmallIntegerField(default=0)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("winnable", "winnable"),
                            ("impossible", "impossible"),
                            ("unknown", "unknown"),
                        ],
                        default="unknown",
                        max_length=10,
                    ),
                ),
                ("line", models.TextField(blank=True)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("key", models.CharField(max_length=32)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hint", "Hint"),
                            ("lamp", "Lamp"),
                            ("rewind", "Rewind"),
                            ("solve", "Solve"),
                            ("review", "Review"),
                            ("deal", "Deal"),
                        ],
                        max_length=10,
                    ),
                ),
                ("priority", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("done", "Done"), ("failed", "Failed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=32)),
                ("held_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField(default=0)),
                ("last_winnable", models.PositiveIntegerField(null=True)),
                ("first_lost", models.PositiveIntegerField(null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="games.deal",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="games.player",
            ),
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
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                ("variant", models.CharField(max_length=30)),
                ("options", models.CharField(blank=True, max_length=100)),
                ("snapshot", models.TextField()),
                ("effort", models.PositiveSmallIntegerField(default=0)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("winnable", "winnable"),
                            ("impossible", "impossible"),
                            ("unknown", "unknown"),
                        ],
                        default="unknown",
                        max_length=10,
                    ),
                ),
                ("line", models.TextField(blank=True)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "difficulty",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=10,
                    ),
                ),
                ("number", models.BigIntegerField(blank=True, null=True)),
                ("is_fresh", models.BooleanField(default=False)),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["variant", "options", "-is_fresh", "dealt_at"], name="pool_order"),
                    models.Index(
                        condition=models.Q(("is_fresh", True)), fields=["is_fresh"], name="pool_stock"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(blank=True, max_length=30)),
                ("assisted", models.BooleanField()),
                ("deals", models.PositiveIntegerField()),
                ("reached", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Win",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("options", models.CharField(blank=True, max_length=100)),
                ("assisted", models.BooleanField()),
                ("moves", models.PositiveIntegerField()),
                ("elapsed_ms", models.BigIntegerField()),
                ("timed", models.BooleanField()),
                ("won_at", models.DateTimeField()),
                ("best_by_moves", models.BooleanField(default=False)),
                ("best_by_time", models.BooleanField(default=False)),
                ("daily_entry", models.BooleanField(default=False)),
                (
                    "daily",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wins",
                        to="games.daily",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.deal",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="win", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wins",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SolvedDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("options", models.CharField(blank=True, max_length=100)),
                ("assisted", models.BooleanField()),
                ("variant", models.CharField(max_length=30)),
                ("number", models.BigIntegerField(null=True)),
                ("players", models.PositiveIntegerField()),
                ("last_won_at", models.DateTimeField()),
                ("moves", models.PositiveIntegerField()),
                ("elapsed_ms", models.BigIntegerField(null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.deal",
                    ),
                ),
                (
                    "fastest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.win",
                    ),
                ),
                (
                    "fewest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="games.win"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("day", "variant"), name="one_daily"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "ply"), name="one_ply"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "priority"], name="job_queue"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("player", "deal", "attempt"), name="one_attempt"),
        ),
        migrations.AddConstraint(
            model_name="assistance",
            constraint=models.UniqueConstraint(fields=("player", "deal"), name="one_mark"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(fields=["variant", "assisted", "-deals", "reached"], name="tally_by_deals"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("player", "variant", "assisted"), name="one_tally"),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(fields=["player", "deal"], name="win_of_player"),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(fields=["deal"], name="win_of_deal"),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("daily__isnull", False)), fields=["player", "daily"], name="win_of_daily"
            ),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("best_by_moves", True)),
                fields=["deal", "options", "assisted", "moves", "id"],
                name="win_by_moves",
            ),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("best_by_time", True)),
                fields=["deal", "options", "assisted", "elapsed_ms", "id"],
                name="win_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("daily_entry", True)),
                fields=["daily", "assisted", "moves", "id"],
                name="daily_moves",
            ),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("daily_entry", True)),
                fields=["daily", "assisted", "elapsed_ms", "id"],
                name="daily_elapsed_ms",
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(fields=["number", "variant"], name="solved_number"),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["last_won_at", "id", "options", "assisted"], name="solved_last_won_at"
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["players", "id", "options", "assisted", "last_won_at"], name="solved_players"
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["moves", "id", "options", "assisted", "last_won_at"], name="solved_moves"
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["elapsed_ms", "id", "options", "assisted", "last_won_at"], name="solved_elapsed_ms"
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["variant", "last_won_at", "id", "options", "assisted"],
                name="solved_variant_last_won_at",
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["variant", "players", "id", "options", "assisted", "last_won_at"],
                name="solved_variant_players",
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["variant", "moves", "id", "options", "assisted", "last_won_at"],
                name="solved_variant_moves",
            ),
        ),
        migrations.AddIndex(
            model_name="solveddeal",
            index=models.Index(
                fields=["variant", "elapsed_ms", "id", "options", "assisted", "last_won_at"],
                name="solved_variant_elapsed_ms",
            ),
        ),
        migrations.AddConstraint(
            model_name="solveddeal",
            constraint=models.UniqueConstraint(fields=("deal", "options", "assisted"), name="one_summary"),
        ),
    ]
