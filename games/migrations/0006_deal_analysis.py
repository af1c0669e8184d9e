from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0005_count_records")]

    operations = [
        migrations.RenameModel("Rating", "DealAnalysis"),
        migrations.RenameField("job", "held_until", "heard_at"),
    ]
