"""Jobs hold facts in place of words. The old ones are dropped: each can be worked out again."""

import django.utils.timezone
from django.db import migrations, models


def belongs_to(model: str) -> models.ForeignKey:
    return models.ForeignKey(f"games.{model}", null=True, on_delete=models.CASCADE, related_name="jobs")


class Migration(migrations.Migration):
    dependencies = [("games", "0019_scores_and_keys")]

    operations = [
        migrations.DeleteModel("Job"),
        migrations.CreateModel(
            "Job",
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
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("kind", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=32)),
                ("version", models.PositiveIntegerField(null=True)),
                ("question", models.JSONField(default=dict)),
                ("answer", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("done", "Done"), ("failed", "Failed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("queue", models.CharField(default="brief", max_length=10)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deal", belongs_to("deal")),
                ("game", belongs_to("game")),
                ("player", belongs_to("player")),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state"], name="job_state"),
                    models.Index(fields=["key"], name="job_key"),
                ]
            },
        ),
    ]
