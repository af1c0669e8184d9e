import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_deal_analysis"),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("taken_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                ("progress", models.PositiveSmallIntegerField()),
                ("elapsed_ms", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("options", models.CharField(blank=True, max_length=100)),
                ("goal_key", models.CharField(max_length=20)),
                ("answer", models.TextField()),
                ("day", models.DateField(blank=True, null=True, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="PuzzleTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("solved", models.BooleanField()),
                ("counted", models.BooleanField()),
                ("tried_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name_plural": "puzzle tries",
            },
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.PositiveIntegerField(default=0)),
                ("is_entered", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Room",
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
                ("variant", models.CharField(max_length=30)),
                ("options", models.CharField(blank=True, max_length=100)),
                ("minutes", models.PositiveSmallIntegerField()),
                ("used_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("number", models.PositiveIntegerField(default=0)),
                ("is_checked", models.BooleanField(default=False)),
                ("starts_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("is_racing", models.BooleanField(default=False)),
            ],
        ),
        migrations.AlterModelOptions(
            name="dealanalysis",
            options={"verbose_name_plural": "deal analyses"},
        ),
        migrations.RemoveIndex(
            model_name="job",
            name="job_queue",
        ),
        migrations.RemoveField(
            model_name="job",
            name="priority",
        ),
        migrations.RemoveField(
            model_name="job",
            name="tries",
        ),
        migrations.RemoveField(
            model_name="job",
            name="worker",
        ),
        migrations.AddField(
            model_name="dealanalysis",
            name="token",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="game",
            name="away",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="deadline",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="goal_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="game",
            name="in_a_row",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="post_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=24),
        ),
        migrations.AddField(
            model_name="game",
            name="progress",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="stock_seen",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="title",
            field=models.CharField(blank=True, db_default="", default="", max_length=80),
        ),
        migrations.AddField(
            model_name="game",
            name="watcher",
            field=models.CharField(blank=True, db_default="", default="", max_length=12),
        ),
        migrations.AddField(
            model_name="job",
            name="details",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="job",
            name="stage",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Brief"), (1, "Steady"), (2, "Long")], default=0
            ),
        ),
        migrations.AddField(
            model_name="playedmove",
            name="in_a_row",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("standard", "Standard"),
                    ("race", "Race"),
                    ("practice", "Practice"),
                    ("puzzle", "Puzzle"),
                    ("lesson", "Lesson"),
                ],
                db_default="standard",
                default="standard",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hint", "Hint"),
                    ("odds", "Odds"),
                    ("lamp", "Lamp"),
                    ("rewind", "Rewind"),
                    ("solve", "Solve"),
                    ("review", "Review"),
                    ("deal", "Deal"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="dealanalysis",
            index=models.Index(fields=["variant", "number"], name="deal_analysis_number"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state"], name="job_state"),
        ),
        migrations.AddField(
            model_name="challenge",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="challenges", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="win",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="challenges",
                to="games.win",
            ),
        ),
        migrations.AddField(
            model_name="placing",
            name="game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="placing",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="placings", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="puzzle", to="games.deal"
            ),
        ),
        migrations.AddField(
            model_name="puzzletry",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="puzzle_tries",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="puzzletry",
            name="puzzle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="tries", to="games.puzzle"
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="racers", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="deal",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.deal"
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="next_deal",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.deal"
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="room",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="racers",
                to="games.room",
            ),
        ),
        migrations.AddField(
            model_name="placing",
            name="room",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="placings", to="games.room"
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(fields=("win", "player"), name="one_challenge"),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["mu"], name="puzzle_strength"),
        ),
        migrations.AddConstraint(
            model_name="puzzletry",
            constraint=models.UniqueConstraint(fields=("player", "puzzle"), name="one_first_try"),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_racer"),
        ),
    ]
