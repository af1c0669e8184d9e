from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Position, Rules
from games.engine.catalogue import rules_from_key
from games.engine.goals import Goal

from .deal import Deal
from .player import Player


class Rated(models.Model):
    """OpenSkill's estimate of a strength, and how unsure it is."""

    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        abstract = True

    @property
    def rating(self) -> int:
        """On a scale where a newcomer has 1500."""
        return max(round(500 + 40 * self.mu), 0)


class Puzzle(Rated):
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT, related_name="puzzle")  # its position
    options = models.CharField(max_length=100, blank=True)
    goal_key = models.CharField(max_length=20)
    answer = models.TextField()
    day = models.DateField(null=True, blank=True, unique=True)  # on which it was the puzzle of the day

    class Meta:
        indexes = [models.Index(fields=["mu"], name="puzzle_strength")]

    def __str__(self) -> str:
        return _("Puzzle {number}").format(number=self.pk)

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return rules_from_key(self.deal.variant, self.options)

    @property
    def position(self) -> Position:
        return self.deal.opening(self.rules)

    @property
    def goal(self) -> Goal:
        return Goal.from_key(self.goal_key)


class PuzzleTry(Rated):
    """A player's first try at a puzzle, and their rating after it."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, on_delete=models.PROTECT, related_name="tries")
    solved = models.BooleanField()
    counted = models.BooleanField()  # not if the position had been played or solved by other means
    tried_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "puzzle tries"
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.player}: {self.puzzle}"
