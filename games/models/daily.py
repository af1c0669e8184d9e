from __future__ import annotations

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.engine import Rules
from games.engine.catalogue import options_label, rules_from_key
from games.engine.words import listed

from .deal import Deal

# How far the clocks of the world can be from UTC.
FURTHEST_WEST, FURTHEST_EAST = timedelta(hours=-12), timedelta(hours=14)


def daily_name(rules: Rules) -> str:
    return str(listed(filter(None, [str(rules.name), options_label(rules)])))


class DailyQuerySet(models.QuerySet["Daily"]):
    def not_ended(self) -> DailyQuerySet:
        return self.filter(day__gte=timezone.now().date())


class Daily(models.Model):
    """A game's deal of one day, and the options that it is played under."""

    day = models.DateField()
    variant = models.CharField(max_length=30)
    options = models.CharField(max_length=100, blank=True, default="", db_default="")
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT, related_name="daily")
    checked = models.BooleanField(default=False)  # the solver won it before it was fixed

    objects = DailyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "variant", "options"], name="one_daily")]

    def __str__(self) -> str:
        return f"{self.name}, {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily-ranking", args=[self.day, self.variant]) + (self.options and "?" + self.options)

    @property
    def rules(self) -> Rules:
        return rules_from_key(self.variant, self.options)

    @property
    def name(self) -> str:
        return daily_name(self.rules)

    @property
    def title(self) -> str:
        return _("{game} daily, {date}").format(
            game=self.deal.game_name, date=date_format(self.day, _("j M Y"))
        )

    @property
    def play_url(self) -> str:
        return self.deal.url(self.options)

    @property
    def has_begun(self) -> bool:
        """Anywhere in the world."""
        return self.day <= (timezone.now() + FURTHEST_EAST).date()

    @property
    def is_live(self) -> bool:
        """Whether it is the visitor's daily of today."""
        return self.day == timezone.localdate()
