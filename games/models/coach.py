"""What the solver has found, what it has been asked, and who is there to answer."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from games.engine import Position
from games.engine.catalogue import rules_from_key
from games.formats.snapshot import unpack
from games.solver import Verdict

from .deal import Deal
from .game import Game
from .player import Player


class Searched(models.Model):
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


class Analysis(Searched):
    """The result of a search, shared by all who reach the position."""

    class Meta:
        verbose_name_plural = "analyses"


class DealAnalysis(Searched):
    """The result for a deal's opening, with a short line. Winnable ones with an address are the pool."""

    class Difficulty(models.TextChoices):
        EASY = "easy"
        MEDIUM = "medium"
        HARD = "hard"

    difficulty = models.CharField(max_length=10, choices=Difficulty, blank=True)
    number = models.BigIntegerField(null=True, blank=True)
    token = models.CharField(max_length=32, blank=True)  # of a secret shuffle
    is_fresh = models.BooleanField(default=False)  # in the pool, and not yet played
    dealt_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "deal analyses"
        indexes = [
            models.Index(fields=["variant", "number"], name="deal_analysis_number"),
            models.Index(fields=["variant", "options", "-is_fresh", "dealt_at"], name="pool_order"),
            models.Index(fields=["is_fresh"], condition=models.Q(is_fresh=True), name="pool_stock"),
        ]

    @property
    def par(self) -> int:
        return len(self.line.split())


class JobQuerySet(models.QuerySet["Job"]):
    def open(self) -> JobQuerySet:
        return self.filter(state=Job.State.OPEN)


class Job(Searched):
    """A question for a worker, and then its answer. A hint's row is the line that its player is following."""

    class Kind(models.TextChoices):
        HINT = "hint"
        ODDS = "odds"  # a hint from the cards in view
        LAMP = "lamp"
        REWIND = "rewind"
        SOLVE = "solve"
        REVIEW = "review"
        DEAL = "deal"  # a deal's page has been opened

    class State(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    class Stage(models.IntegerChoices):
        """Which look the question is waiting for."""

        BRIEF = 0
        STEADY = 1
        LONG = 2

    key = models.CharField(max_length=32)
    kind = models.CharField(max_length=10, choices=Kind)
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="jobs")
    deal = models.ForeignKey(Deal, null=True, on_delete=models.CASCADE, related_name="jobs")
    details = models.JSONField(default=dict)  # what else its kind asks, and answers

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.BRIEF)
    heard_at = models.DateTimeField(default=timezone.now)  # when its task was last sent, or seen running

    # A rewind or a review looks at a game's log, and leaves in `snapshot` the last winnable position.
    game = models.ForeignKey(Game, null=True, on_delete=models.CASCADE, related_name="jobs")
    version = models.PositiveIntegerField(default=0)
    last_winnable = models.PositiveIntegerField(null=True)  # plies
    first_lost = models.PositiveIntegerField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state"], name="job_state")]


class Worker(models.Model):
    name = models.CharField(max_length=32, primary_key=True)
    compiled = models.JSONField(default=list)  # the games that it can search at once
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
