from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_late_posts"),
    ]

    operations = [
        migrations.AddField(
            model_name="placing",
            name="gave_up",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("opens_at__isnull", False)), fields=["opens_at"], name="deal_for_race"
            ),
        ),
    ]
