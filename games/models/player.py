from django.conf import settings
from django.db import models
from django.urls import reverse


class Player(models.Model):
    """A guest, known by a cookie, or the holder of an account."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE, related_name="player"
    )
    # A hash of the guest's cookie, so that a copy of the database lets nobody in.
    guest_key = models.CharField(max_length=64, null=True, unique=True, editable=False)  # noqa: DJ001
    # The key of the guest who signed up, by which the same form sent again is recognised.
    signed_up_as = models.CharField(max_length=64, blank=True, default="", db_default="", editable=False)
    name = models.CharField(max_length=40)
    # The name without its case and spacing: look-alikes share a key.
    name_key = models.TextField(unique=True, editable=False)
    hidden = models.BooleanField(default=False, help_text="Kept off the leaderboard, with no public page.")
    preferences = models.JSONField(default=dict, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])


class Erasure(models.Model):
    """Marks a player whose name and account are gone, and whose other rows are still being deleted."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True, related_name="erasure")

    def __str__(self) -> str:
        return f"Erasure of player {self.pk}"


class StarredGame(models.Model):
    """A game that a player keeps at the top of the lobby."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="starred", db_index=False)
    variant = models.CharField(max_length=30)  # a key of GAMES

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="one_star")]

    def __str__(self) -> str:
        return f"{self.variant}, starred by {self.player}"
