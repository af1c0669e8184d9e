from django.db import models

from .deal import Deal
from .player import Player


class Upload(models.Model):
    """A player has given the site this deck or board. Several may give the same one."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="uploads", db_index=False)
    deal = models.ForeignKey(Deal, on_delete=models.CASCADE, related_name="uploads")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_upload")]

    def __str__(self) -> str:
        return f"{self.deal}, from {self.player}"
