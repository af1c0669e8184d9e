from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_errands"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="late_ms",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="spared_ms",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="game",
            name="watcher",
            field=models.CharField(blank=True, db_default="", default="", max_length=24),
        ),
    ]
