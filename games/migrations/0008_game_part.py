from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_play_puzzles_races")]

    operations = [migrations.AddField("game", "part", models.PositiveIntegerField(blank=True, null=True))]
