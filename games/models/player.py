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
