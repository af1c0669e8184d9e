import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RenameModel("Move", "PlayedMove"),
        migrations.RenameModel("Tally", "SolvedCount"),
        migrations.AlterField(
            "solvedcount",
            "player",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="solved_counts",
                to="games.player",
            ),
        ),
        migrations.AddField(
            "deal",
            "origin",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.deal",
            ),
        ),
        migrations.AddField("deal", "opens_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("deal", "closes_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddIndex(
            "deal",
            models.Index(
                condition=models.Q(closes_at__isnull=False), fields=["closes_at"], name="deal_in_race"
            ),
        ),
        migrations.AddField(
            "game",
            "mode",
            models.CharField(
                choices=[
                    ("standard", "Standard"),
                    ("race", "Race"),
                    ("practice", "Practice"),
                    ("puzzle", "Puzzle"),
                ],
                db_default="standard",
                default="standard",
                max_length=10,
            ),
        ),
    ]
