from django.db import models


class Errand(models.Model):
    """A task that must not be lost. The row stays until it has run: see games.background.errands."""

    name = models.CharField(max_length=100)
    arguments = models.JSONField()
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)  # when to queue it again

    def __str__(self) -> str:
        return self.name
