from __future__ import annotations

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.engine import Position, Rules
from games.engine.catalogue import options_label, rules_from_key
from games.engine.goals import Goal
from games.engine.scoring import Scoring
from games.engine.words import listed
from games.formats.snapshot import unpack

from .deal import Deal
from .player import Player

LONGEST_GAP_MS = 5 * 60_000
# A win takes no rank by time if its late posts took more than this off the server's own count.
MOST_SPARED_MS = 10_000
_MILLISECOND = timedelta(milliseconds=1)


def milliseconds(span: timedelta) -> int:
    return span // _MILLISECOND


def new_key() -> str:
    return secrets.token_hex(8)


def options_query(options: str, scoring_key: str) -> str:
    """The options and the scoring, as they stand in an address."""
    return "&".join(filter(None, [options, scoring_key and f"scoring={scoring_key}"]))


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, player: Player) -> GameQuerySet:
        """A visitor who has not yet moved has no row, and no games."""
        return self.filter(player=player) if player.pk else self.none()

    def on(self, deal: Deal) -> GameQuerySet:
        return self.filter(deal=deal) if deal.pk else self.none()

    def in_progress(self) -> GameQuerySet:
        return self.filter(status=Game.Status.PLAYING)

    def ranked(self) -> GameQuerySet:
        """Only these reach the leaderboard, statistics and streaks."""
        return self.filter(mode__in=Game.RANKED_MODES)

    def listed(self) -> GameQuerySet:
        return self.filter(removed=False).select_related("deal__daily").order_by("-played_at", "-pk")


class Game(models.Model):
    """One attempt at a deal. Its `log` is the record; `snapshot`, `moves` and `score` save replaying it."""

    class Status(models.TextChoices):
        PLAYING = "playing", pgettext_lazy("state of a game", "In progress")
        WON = "won", pgettext_lazy("state of a game", "Won")
        GIVEN_UP = "given-up", pgettext_lazy("state of a game", "Given up")

    class Mode(models.TextChoices):
        STANDARD = "standard"
        RACE = "race"  # no pause
        PRACTICE = "practice"  # an upload, a position tried again, or what is left of a race
        PUZZLE = "puzzle"  # no undo, autoplay or coach
        LESSON = "lesson"  # a guided deal

    RANKED_MODES = (Mode.STANDARD,)

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, on_delete=models.PROTECT, related_name="games")
    attempt = models.PositiveIntegerField(default=1)  # at this deal, under any options
    variant = models.CharField(max_length=30)  # as the deal's, so that a move need not read the deal
    options = models.CharField(max_length=100, blank=True)
    scoring_key = models.CharField(max_length=20, blank=True)  # empty for the game's usual scoring
    mode = models.CharField(
        max_length=10, choices=Mode, default=Mode.STANDARD, db_default=Mode.STANDARD.value
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    removed = models.BooleanField(default=False)
    title = models.CharField(max_length=80, blank=True, default="", db_default="")  # the player's file
    # The deck of that file, the move that is tried again, or the puzzle's number.
    part = models.PositiveIntegerField(null=True, blank=True)
    goal_key = models.CharField(max_length=20, blank=True, default="", db_default="")  # a puzzle's
    deadline = models.DateTimeField(null=True, blank=True)  # a race's
    progress = models.PositiveSmallIntegerField(default=0, db_default=0)  # in a race, in thousandths

    version = models.PositiveIntegerField(default=0)  # rises with every change, an undo too
    ply = models.PositiveIntegerField(default=0)  # the entries of the log that stand
    last_ply = models.PositiveIntegerField(default=0)  # those after `ply` can be redone
    snapshot = models.TextField()
    moves = models.PositiveIntegerField(default=0)
    score = models.IntegerField(default=0)
    carry = models.IntegerField(default=0, db_default=0)  # what its scoring remembers
    undos = models.PositiveIntegerField(default=0)
    # How many of the latest moves played cards; or, below 0, how many turned the stock.
    in_a_row = models.IntegerField(default=0, db_default=0)
    stock_seen = models.BooleanField(default=False, db_default=False)  # undo does not unsee it
    # The entry of the log from which there were no moves left, where that is known.
    stuck_ply = models.PositiveIntegerField(null=True, blank=True)
    # The page's name for the latest change, by which it learns that a post whose reply was lost was saved.
    post_key = models.CharField(max_length=24, blank=True, default="", db_default="")

    paused = models.BooleanField(default=False)
    away = models.BooleanField(default=False, db_default=False)  # the page is closed or hidden
    # The key of a post from the page that was last opened, played at or left.
    watcher = models.CharField(max_length=24, blank=True, default="", db_default="")
    elapsed_ms = models.BigIntegerField(default=0)  # up to when the last post was made
    late_ms = models.BigIntegerField(default=0, db_default=0)  # how long before `played_at` that was
    # The time that the server would have counted, had it believed no late post, less `elapsed_ms`.
    spared_ms = models.BigIntegerField(default=0, db_default=0)
    started_at = models.DateTimeField(auto_now_add=True)
    played_at = models.DateTimeField()  # the last change; for a finished game, its end

    objects = GameQuerySet.as_manager()
    # Where a game with no row is shown, if not at its deal's address.
    start_url = ""
    # How long ago the post that is being answered says that it was made.
    post_late_ms = 0

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal", "attempt"], name="one_attempt")]

    def __str__(self) -> str:
        return f"{self.deal}, attempt {self.attempt}"

    def get_absolute_url(self) -> str:
        """Where the game is shown and its moves are posted: before the first move, the deal's address."""
        return reverse("game", args=[self.key]) if self.pk else self.start_url or self.deal_url

    @property
    def name(self) -> str:
        """What its player calls it."""
        deal, game = self.deal, self.rules.name
        if self.mode == self.Mode.LESSON:
            return _("Learn {game}").format(game=game)
        if self.mode == self.Mode.PUZZLE:
            return _("{game} puzzle {number}").format(game=game, number=self.part)
        if deal.source != Deal.Source.CUSTOM:
            # What is left of a race is played on as practice.
            return deal.title if self.is_ranked else _("{game} race").format(game=game)
        if self.part is None:
            return self.title or str(deal)
        if deal.board:
            while deal.origin:
                deal = deal.origin
            return _("{deal}, from move {number}").format(deal=self.title or deal.title, number=self.part)
        words = _("{game}: {file}, deck {number}") if self.title else _("{game}: pasted deck {number}")
        return words.format(game=game, file=self.title, number=self.part)

    @property
    def goal(self) -> Goal | None:
        return Goal.from_key(self.goal_key) if self.goal_key else None

    @property
    def deal_url(self) -> str:
        return self.deal.url(self.query)

    @property
    def query(self) -> str:
        return options_query(self.options, self.scoring_key)

    @property
    def rules(self) -> Rules:
        return rules_from_key(self.variant, self.options)

    @property
    def scoring(self) -> Scoring | None:
        return next((each for each in self.rules.scorings if self.scoring_key in ("", each.key)), None)

    @property
    def options_label(self) -> str:
        scoring = str(self.scoring.label) if self.scoring and self.scoring_key else ""
        return str(listed(filter(None, [options_label(self.rules), scoring])))

    @property
    def position(self) -> Position:
        return unpack(self.snapshot, self.rules)

    @property
    def opening(self) -> Position:
        return self.deal.opening(self.rules)

    @property
    def is_ranked(self) -> bool:
        return self.mode in self.RANKED_MODES

    @property
    def is_over(self) -> bool:
        return self.status != self.Status.PLAYING

    @property
    def is_stuck(self) -> bool:
        """Whether it is known to have no moves left. No move leads out of a dead end, but Undo may."""
        return self.stuck_ply is not None and self.ply >= self.stuck_ply

    @property
    def ran_out(self) -> bool:
        """Whether it was ended with no moves left, which is not to give up."""
        return self.status == self.Status.GIVEN_UP and self.is_stuck

    @property
    def clock_runs(self) -> bool:
        return bool(self.pk) and not (self.paused or self.away or self.is_over)

    @property
    def clock_is_trusted(self) -> bool:
        return self.spared_ms <= MOST_SPARED_MS

    @property
    def clock_limit(self) -> int:
        """Where the clock stops if nothing more is posted."""
        if not self.clock_runs:
            return self.elapsed_ms
        gap = milliseconds(self.deadline - self.played_at) if self.deadline else LONGEST_GAP_MS
        return self.elapsed_ms + max(gap, 0)

    def elapsed_at(self, now: datetime, late_ms: int = 0) -> int:
        """The clock, in milliseconds, as it stood `late_ms` before now."""
        if not self.clock_runs:
            return self.elapsed_ms
        gap = milliseconds(now - self.played_at) + self.late_ms - late_ms
        return min(self.elapsed_ms + max(gap, 0), self.clock_limit)

    @property
    def clock(self) -> int:
        return self.elapsed_at(timezone.now())

    def move_text(self) -> str:
        """The moves that stand, automatic ones included."""
        return " ".join(self.log.filter(ply__lte=self.ply).values_list("text", flat=True)) if self.pk else ""


class PlayedMove(models.Model):
    """An entry of a game's log: what one undo takes back, and the state that it led to."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log", db_index=False)
    ply = models.PositiveIntegerField()  # from 1
    text = models.TextField()  # the player's move, then the automatic ones
    snapshot = models.TextField()
    moves = models.PositiveIntegerField()
    score = models.IntegerField()
    carry = models.IntegerField(default=0, db_default=0)
    in_a_row = models.IntegerField(default=0, db_default=0)

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_ply")]

    def __str__(self) -> str:
        return self.text
