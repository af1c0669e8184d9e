"""What the solver has found, what it has been asked, and who is there to answer."""

from __future__ import annotations

from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.engine import Position
from games.engine.catalogue import rules_from_key
from games.formats.snapshot import unpack
from games.solver import Verdict

from .deal import Deal
from .game import Game
from .player import Player


class AboutPosition(models.Model):
    variant = models.CharField(max_length=30)
    options = models.CharField(max_length=100, blank=True)
    snapshot = models.TextField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    @property
    def position(self) -> Position:
        return unpack(self.snapshot, rules_from_key(self.variant, self.options))


class Searched(AboutPosition):
    """A position, and what is known of it."""

    key = models.CharField(max_length=32, unique=True)  # of the rules and the position's shape
    effort = models.PositiveSmallIntegerField(default=0)  # 0 for a first search; each level is longer
    verdict = models.CharField(
        max_length=10, choices=[(each.value, each.value) for each in Verdict], default=Verdict.UNKNOWN.value
    )
    line = models.TextField(blank=True)  # a win from `snapshot`, every move written

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.variant} {self.key}: {self.verdict}"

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
        EASY = "easy", pgettext_lazy("difficulty of a deal", "Easy")
        MEDIUM = "medium", pgettext_lazy("difficulty of a deal", "Medium")
        HARD = "hard", pgettext_lazy("difficulty of a deal", "Hard")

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


class Job(AboutPosition):
    """A question on its way to the worker and back. Only its module knows what it asks and answers."""

    class State(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=20)  # the module of games.coach
    key = models.CharField(max_length=32)  # as in Searched
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="jobs")
    deal = models.ForeignKey(Deal, null=True, on_delete=models.CASCADE, related_name="jobs")
    game = models.ForeignKey(Game, null=True, on_delete=models.CASCADE, related_name="jobs")
    version = models.PositiveIntegerField(null=True)  # the game's, if the question lapses with the next move
    question = models.JSONField(default=dict)
    answer = models.JSONField(default=dict)  # facts, never words

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    queue = models.CharField(max_length=10, default="brief")
    tries = models.PositiveSmallIntegerField(default=0)  # begun since it last made progress
    heard_at = models.DateTimeField(default=timezone.now)  # when its task was last sent, or seen running

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state"], name="job_state"),
            models.Index(fields=["key"], name="job_key"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}: {self.state}"

    @property
    def line(self) -> str:
        """The moves from `snapshot` that its answer advises, if any."""
        return str(self.answer.get("line", ""))

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_done(self) -> bool:
        return self.state == self.State.DONE

    @property
    def has_failed(self) -> bool:
        return self.state == self.State.FAILED

    @property
    def is_brief(self) -> bool:
        """Whether it is in the first queue, where no work may take more than some tens of milliseconds."""
        return self.queue == "brief"


class Worker(models.Model):
    name = models.CharField(max_length=32, primary_key=True)
    compiled = models.JSONField(default=list)  # the games that it can search at once
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
