from django.db import models

from .deal import Deal
from .player import Player


class Assistance(models.Model):
    """A player has had help with a deal. The mark outlives any one game."""

    class Reason(models.TextChoices):
        HINT = "hint", "a hint"
        SOLVER = "solver", "the solver"
        SOLUTION = "solution", "an imported solution"
        EXPORT = "export", "an export of hidden cards"
        REPLAY = "replay", "another player's replay"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="assistance", db_index=False)
    deal = models.ForeignKey(Deal, on_delete=models.CASCADE, related_name="assistance")
    reason = models.CharField(max_length=10, choices=Reason)  # the first help had
    given_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_mark")]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_reason_display()} on {self.deal}"
