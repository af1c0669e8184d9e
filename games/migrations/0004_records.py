import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_unranked_uploads"),
    ]

    operations = [
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="erasure",
                        serialize=False,
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rebuild",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rebuild",
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("done_to", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "measure",
                    models.CharField(
                        choices=[
                            ("deals", "Deals"),
                            ("assisted", "Assisted Deals"),
                            ("streak", "Streak"),
                            ("par", "Par"),
                            ("puzzles", "Puzzles"),
                        ],
                        max_length=10,
                    ),
                ),
                ("variant", models.CharField(blank=True, max_length=30)),
                ("week", models.CharField(blank=True, max_length=8)),
                ("value", models.PositiveIntegerField()),
                ("reached", models.BigIntegerField()),
                ("listed", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="WinStreak",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=30)),
                ("counted_to", models.BigIntegerField(default=0)),
                ("current", models.PositiveIntegerField(default=0)),
                ("best", models.PositiveIntegerField(default=0)),
                ("best_reached", models.BigIntegerField(default=0)),
                ("week", models.CharField(blank=True, max_length=8)),
                ("week_current", models.PositiveIntegerField(default=0)),
                ("week_best", models.PositiveIntegerField(default=0)),
                ("week_best_reached", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="daily",
            name="one_daily",
        ),
        migrations.AddField(
            model_name="daily",
            name="options",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddField(
            model_name="player",
            name="signed_up_as",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="win",
            name="number",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="win",
            name="par",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="win",
            name="variant",
            field=models.CharField(default="", max_length=30),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(fields=["player", "won_at"], name="win_latest"),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                fields=["player", "variant", "options", "number", "assisted"], name="win_by_number"
            ),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("par__isnull", False)),
                fields=["player", "variant", "won_at"],
                name="win_with_par",
            ),
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("day", "variant", "options"), name="one_daily"),
        ),
        migrations.AddField(
            model_name="standing",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="standings",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="winstreak",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="streaks",
                to="games.player",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["measure", "variant", "week", "listed", "-value", "reached"], name="standing_by_value"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("player", "measure", "variant", "week"), name="one_standing"
            ),
        ),
        migrations.AddConstraint(
            model_name="winstreak",
            constraint=models.UniqueConstraint(fields=("player", "variant"), name="one_streak"),
        ),
    ]
