from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Rules
from games.engine.catalogue import options_label, rules_from_key

from .deal import Deal
from .game import Game, new_key
from .leaderboard import Win
from .player import Player


class Room(models.Model):
    """A private place to race, and the state of its latest race."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    variant = models.CharField(max_length=30)
    options = models.CharField(max_length=100, blank=True)
    minutes = models.PositiveSmallIntegerField()
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    number = models.PositiveIntegerField(default=0)  # of the races begun
    deal = models.ForeignKey(Deal, null=True, on_delete=models.PROTECT, related_name="+")
    is_checked = models.BooleanField(default=False)  # the solver has won `deal`
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)  # the time limit
    is_racing = models.BooleanField(default=False)
    next_deal = models.ForeignKey(Deal, null=True, on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return _("{game} race").format(game=self.rules.name)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.key])

    @property
    def rules(self) -> Rules:
        return rules_from_key(self.variant, self.options)

    @property
    def options_label(self) -> str:
        return options_label(self.rules)


class Racer(models.Model):
    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="racers")
    points = models.PositiveIntegerField(default=0)  # races won in this room
    is_entered = models.BooleanField(default=False)  # was in the room as the latest countdown ended
    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="+")  # in that race

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_racer")]

    def __str__(self) -> str:
        return f"{self.player} in a {self.room}"


class Placing(models.Model):
    """A racer's result, written when they finish or give up, or when the race ends without them."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="placings")
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="placings")
    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="+")
    place = models.PositiveSmallIntegerField()
    progress = models.PositiveSmallIntegerField()  # in thousandths
    elapsed_ms = models.BigIntegerField(null=True)  # for a racer who finished
    gave_up = models.BooleanField(default=False, db_default=False)  # or left the room

    def __str__(self) -> str:
        return f"{self.player}: place {self.place}"

    @property
    def per_cent(self) -> int:
        return self.progress // 10


class Challenge(models.Model):
    """A player has taken up the challenge of another's win."""

    win = models.ForeignKey(Win, on_delete=models.CASCADE, related_name="challenges", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="challenges")
    taken_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["win", "player"], name="one_challenge")]

    def __str__(self) -> str:
        return f"{self.player} against {self.win}"
