from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0015_fill_accounts")]

    operations = [
        migrations.RemoveConstraint("winstreak", "one_streak"),
        migrations.AddField(
            "winstreak", "options", models.CharField(blank=True, db_default="", default="", max_length=100)
        ),
        migrations.AddField(
            "winstreak", "strict_current", models.PositiveIntegerField(db_default=0, default=0)
        ),
        migrations.AddField("winstreak", "strict_best", models.PositiveIntegerField(db_default=0, default=0)),
        migrations.AddConstraint(
            "winstreak", models.UniqueConstraint(fields=("player", "variant", "options"), name="one_streak")
        ),
        migrations.AddField(
            "win",
            "timing",
            models.CharField(
                choices=[("day", "On The Day"), ("overnight", "Overnight"), ("made-up", "Made Up")],
                db_default="day",
                default="day",
                max_length=10,
            ),
        ),
    ]
