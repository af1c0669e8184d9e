"""Wins, and the summaries of them that let a page read only the rows that it shows."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.engine import Rules
from games.engine.catalogue import options_label, rules_from_key

from .daily import Daily
from .deal import Deal
from .game import Game
from .player import Player

_RANKING = ["deal", "options", "assisted"]
# After a sort's key, so that filters are decided without reading the row.
_FILTERED = ["id", "options", "assisted"]


class OnRanking(models.Model):
    """A deal has a ranking for each choice of options, with help and without."""

    deal = models.ForeignKey(Deal, on_delete=models.PROTECT, related_name="+", db_index=False)
    options = models.CharField(max_length=100, blank=True)
    assisted = models.BooleanField()

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        return self.deal.title

    @property
    def rules(self) -> Rules:
        return rules_from_key(self.deal.variant, self.options)

    @property
    def options_label(self) -> str:
        return options_label(self.rules)

    @property
    def play_url(self) -> str:
        return self.deal.url(self.options)

    @property
    def ranking_url(self) -> str:
        query = "&".join(filter(None, [self.options, "assisted=yes" if self.assisted else ""]))
        address = reverse(f"ranking-{self.deal.source}", args=[self.deal.variant, self.deal.slug])
        return address + (query and "?" + query)


class Win(OnRanking):
    """A game whose log the server has replayed to a win. Only games.leaderboard may write or delete one."""

    class Timing(models.TextChoices):
        """When a daily was won, by its player's own clock. Any of these earns the day's star."""

        ON_THE_DAY = "day"  # only these are ranked
        OVERNIGHT = "overnight"  # begun on the day, so it keeps the days running
        MADE_UP = "made-up"

    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="win")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="wins", db_index=False)
    # Set if the deal is a daily, and was won under the daily's options.
    daily = models.ForeignKey(
        Daily, null=True, blank=True, on_delete=models.PROTECT, related_name="wins", db_index=False
    )
    timing = models.CharField(max_length=10, choices=Timing, default=Timing.ON_THE_DAY, db_default="day")
    # As the deal's, so that a player's wins can be indexed by them.
    variant = models.CharField(max_length=30, default="")
    number = models.BigIntegerField(null=True, blank=True)
    moves = models.PositiveIntegerField()
    par = models.PositiveIntegerField(null=True, blank=True)  # the solver's count of moves, once known
    elapsed_ms = models.BigIntegerField()
    timed = models.BooleanField()  # no faster than a person can move, and its clock is trusted
    won_at = models.DateTimeField()

    # The rankings in which this win is its player's entry. A hidden player has none.
    best_by_moves = models.BooleanField(default=False)
    best_by_time = models.BooleanField(default=False)
    daily_entry = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["player", "deal"], name="win_of_player"),
            models.Index(fields=["player", "won_at"], name="win_latest"),
            models.Index(fields=["player", "variant", "options", "number", "assisted"], name="win_by_number"),
            models.Index(
                fields=["player", "variant", "won_at"], condition=Q(par__isnull=False), name="win_with_par"
            ),
            models.Index(fields=["deal"], name="win_of_deal"),
            models.Index(fields=["player", "daily"], condition=Q(daily__isnull=False), name="win_of_daily"),
            models.Index(
                fields=[*_RANKING, "moves", "id"], condition=Q(best_by_moves=True), name="win_by_moves"
            ),
            models.Index(
                fields=[*_RANKING, "elapsed_ms", "id"], condition=Q(best_by_time=True), name="win_by_time"
            ),
            *(
                models.Index(
                    fields=["daily", "assisted", key, "id"],
                    condition=Q(daily_entry=True),
                    name=f"daily_{key}",
                )
                for key in ("moves", "elapsed_ms")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.deal}, won by {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.pk])

    @property
    def over_par(self) -> int | None:
        """In moves; negative if under par."""
        return self.moves - self.par if self.par else None


class SolvedDeal(OnRanking):
    """The summary of a ranking that has an entry."""

    variant = models.CharField(max_length=30)
    number = models.BigIntegerField(null=True)
    players = models.PositiveIntegerField()
    last_won_at = models.DateTimeField()
    # The database refuses to lose a record's win until this row has been worked out again.
    fewest = models.ForeignKey(Win, on_delete=models.DO_NOTHING, related_name="+")
    moves = models.PositiveIntegerField()
    fastest = models.ForeignKey(Win, null=True, on_delete=models.DO_NOTHING, related_name="+")
    elapsed_ms = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=_RANKING, name="one_summary")]
        indexes = [
            models.Index(fields=["number", "variant"], name="solved_number"),
            *(
                models.Index(
                    fields=[*lead, key, *_FILTERED, *(["last_won_at"] if key != "last_won_at" else [])],
                    name="_".join(["solved", *lead, key]),
                )
                for lead in ([], ["variant"])
                for key in ("last_won_at", "players", "moves", "elapsed_ms")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.deal}, solved by {self.players}"


class SolvedCount(models.Model):
    """How many distinct deals a player has solved."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="solved_counts", db_index=False)
    variant = models.CharField(max_length=30, blank=True)  # empty for all games together
    assisted = models.BooleanField()
    deals = models.PositiveIntegerField()
    reached = models.BigIntegerField()  # the id of the win that made it so many: the earlier takes a tie

    class Meta:
        verbose_name_plural = "tallies"  # its key in the download of a player's data
        constraints = [models.UniqueConstraint(fields=["player", "variant", "assisted"], name="one_tally")]
        indexes = [models.Index(fields=["variant", "assisted", "-deals", "reached"], name="tally_by_deals")]

    def __str__(self) -> str:
        return f"{self.player}: {self.deals}"


class WinStreak(models.Model):
    """A player's streak under one choice of options, counted as far as the game whose id is `counted_to`."""

    # The options of a record that was set when a game's streak took in all of them. It is counted no further.
    ANY_OPTIONS = "*"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="streaks", db_index=False)
    variant = models.CharField(max_length=30)
    options = models.CharField(max_length=100, blank=True, default="", db_default="")
    counted_to = models.BigIntegerField(default=0)
    current = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(default=0)
    best_reached = models.BigIntegerField(default=0)  # the id of the game that made it so long
    # Of wins with no undo or restart.
    strict_current = models.PositiveIntegerField(default=0, db_default=0)
    strict_best = models.PositiveIntegerField(default=0, db_default=0)
    # As the first three, for the games begun in the week of the last one counted.
    week = models.CharField(max_length=8, blank=True)
    week_current = models.PositiveIntegerField(default=0)
    week_best = models.PositiveIntegerField(default=0)
    week_best_reached = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant", "options"], name="one_streak")]

    def __str__(self) -> str:
        return f"{self.player}: {self.current} in {self.variant}"


class Standing(models.Model):
    """A player's row in one ranking of players. Deals solved in all time are in SolvedCount."""

    class Measure(models.TextChoices):
        DEALS = "deals"
        ASSISTED_DEALS = "assisted"
        STREAK = "streak"
        PAR = "par"  # moves for each 1,000 of par
        PUZZLES = "puzzles"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="standings", db_index=False)
    measure = models.CharField(max_length=10, choices=Measure)
    variant = models.CharField(max_length=30, blank=True)  # empty for all games together
    week = models.CharField(max_length=8, blank=True)  # such as 2027-W05; empty for all time
    value = models.PositiveIntegerField()
    reached = models.BigIntegerField()  # settles ties: the id of the win or game that gave the value
    listed = models.BooleanField(default=True)  # false while the player is hidden

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "measure", "variant", "week"], name="one_standing")
        ]
        indexes = [
            models.Index(
                fields=["measure", "variant", "week", "listed", "-value", "reached"], name="standing_by_value"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.measure} {self.value}"


class Rebuild(models.Model):
    """Marks a player who has been hidden or shown, and whose entries are still being brought up to date."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True, related_name="rebuild")
    done_to = models.BigIntegerField(default=0)  # the id of a deal

    def __str__(self) -> str:
        return f"Rebuild of player {self.pk}"
