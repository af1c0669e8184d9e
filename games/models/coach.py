"""What the solver has found, what it has been asked, and who is there to answer."""

from __future__ import annotations

from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.engine import Position
from games.engine.catalogue import rules_from_key
from games.formats.snapshot import unpack
from games.solver import Verdict

from .deal import Deal
from .game import Game
from .player import Player

# How long a worker, and its hold on a job, outlast its last sign of life.
LEASE = timedelta(seconds=8)


class Finding(models.Model):
    """A position, and what is known of it."""

    key = models.CharField(max_length=32, unique=True)  # of the rules and the position's shape
    variant = models.CharField(max_length=30)
    options = models.CharField(max_length=100, blank=True)
    snapshot = models.TextField()
    effort = models.PositiveSmallIntegerField(default=0)  # 0 for a first look; each level is longer
    verdict = models.CharField(
        max_length=10, choices=[(each.value, each.value) for each in Verdict], default=Verdict.UNKNOWN.value
    )
    line = models.TextField(blank=True)  # a win from `snapshot`, every move written
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.variant} {self.key}: {self.verdict}"

    @property
    def position(self) -> Position:
        return unpack(self.snapshot, rules_from_key(self.variant, self.options))

    def settles(self, effort: int) -> bool:
        """Whether a search of this effort would add nothing."""
        return self.verdict != Verdict.UNKNOWN or self.effort >= effort


class Analysis(Finding):
    """The result of a search, shared by all who reach the position."""

    class Meta:
        verbose_name_plural = "analyses"


class Rating(Finding):
    """The result for a deal's opening, with a short line. Those with a number make up the winnable pool."""

    class Difficulty(models.TextChoices):
        EASY = "easy"
        MEDIUM = "medium"
        HARD = "hard"

    difficulty = models.CharField(max_length=10, choices=Difficulty, blank=True)
    number = models.BigIntegerField(null=True, blank=True)
    is_fresh = models.BooleanField(default=False)  # in the pool, and not yet dealt
    dealt_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["variant", "options", "-is_fresh", "dealt_at"], name="pool_order"),
            models.Index(fields=["is_fresh"], condition=models.Q(is_fresh=True), name="pool_stock"),
        ]

    @property
    def par(self) -> int:
        return len(self.line.split())


class JobQuerySet(models.QuerySet["Job"]):
    def open(self) -> JobQuerySet:
        return self.filter(state=Job.State.OPEN)

    def unheld(self) -> JobQuerySet:
        """Open jobs that nobody has taken, or whose worker has fallen silent; the most urgent first."""
        return self.open().filter(held_until__lte=timezone.now()).order_by("priority", "pk")


class Job(Finding):
    """A question for a worker, and then its answer. A hint's row is the line that its player is following."""

    class Kind(models.TextChoices):
        """The most urgent first."""

        HINT = "hint"
        LAMP = "lamp"
        REWIND = "rewind"
        SOLVE = "solve"
        REVIEW = "review"
        DEAL = "deal"  # a deal's page has been opened

    class State(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    key = models.CharField(max_length=32)
    kind = models.CharField(max_length=10, choices=Kind)
    priority = models.PositiveSmallIntegerField()  # the lowest goes first
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="jobs")
    deal = models.ForeignKey(Deal, null=True, on_delete=models.CASCADE, related_name="jobs")

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    tries = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(default=timezone.now)

    # A rewind or a review looks at a game's log, and leaves in `snapshot` the last winnable position.
    game = models.ForeignKey(Game, null=True, on_delete=models.CASCADE, related_name="jobs")
    version = models.PositiveIntegerField(default=0)
    last_winnable = models.PositiveIntegerField(null=True)  # plies
    first_lost = models.PositiveIntegerField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "priority"], name="job_queue")]


class Worker(models.Model):
    name = models.CharField(max_length=32, primary_key=True)
    compiled = models.JSONField(default=list)  # the games that it can search at once
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
