from __future__ import annotations

from django.db import models
from django.urls import reverse
from django.utils import timezone

from .deal import Deal


class DailyQuerySet(models.QuerySet["Daily"]):
    def not_ended(self) -> DailyQuerySet:
        return self.filter(day__gte=timezone.now().date())


class Daily(models.Model):
    """A game's deal of one day (UTC), played under its default options."""

    day = models.DateField()
    variant = models.CharField(max_length=30)
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT, related_name="daily")
    checked = models.BooleanField(default=False)  # the solver won it before it was fixed

    objects = DailyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "variant"], name="one_daily")]

    def __str__(self) -> str:
        return f"{self.deal.game_name}, {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily-ranking", args=[self.day, self.variant])

    @property
    def has_begun(self) -> bool:
        return self.day <= timezone.now().date()

    @property
    def is_live(self) -> bool:
        return self.day == timezone.now().date()
