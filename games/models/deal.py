from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Position, Rules, lay_out
from games.engine.catalogue import GAMES
from games.engine.validation import validate
from games.formats.snapshot import unpack, unpack_cards


class Deal(models.Model):
    """The cards that a game starts from, whatever its options."""

    class Source(models.TextChoices):
        NUMBER = "number"
        SHUFFLE = "shuffle"
        CUSTOM = "custom"  # an uploaded deck or a pasted board

    variant = models.CharField(max_length=30)  # a key of GAMES
    source = models.CharField(max_length=10, choices=Source)
    slug = models.CharField(max_length=32)  # the number or the token in its address
    number = models.BigIntegerField(null=True, blank=True)
    cards = models.TextField(blank=True)  # in dealing order
    board = models.TextField(blank=True)  # a snapshot, in place of `cards`
    # The deal that `board` was reached in. Help with this one is help with that.
    origin = models.ForeignKey("self", null=True, blank=True, on_delete=models.PROTECT, related_name="+")

    # For a race: nobody sees a card before the first time, and there is no help before the second.
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["closes_at"], condition=models.Q(closes_at__isnull=False), name="deal_in_race"
            ),
            models.Index(
                fields=["opens_at"], condition=models.Q(opens_at__isnull=False), name="deal_for_race"
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["variant", "source", "slug"], name="one_deal")]

    def __str__(self) -> str:
        if self.source == self.Source.NUMBER:
            words = _("{game} #{name}")
        elif self.source == self.Source.SHUFFLE:
            words = _("{game} shuffle {name}")
        else:
            words = _("{game} board {name}") if self.board else _("{game} deck {name}")
        return words.format(game=self.game_name, name=self.number or self.slug[:5])

    def get_absolute_url(self) -> str:
        return self.url()

    def url(self, query: str = "") -> str:
        """The link to play this deal. `query` holds the options."""
        return reverse(f"deal-{self.source}", args=[self.variant, self.slug]) + (query and "?" + query)

    @property
    def game_name(self) -> str:
        return str(GAMES[self.variant].name)

    @property
    def title(self) -> str:
        """Its name, or its day if it has been a daily. Lists should select `daily`."""
        daily = getattr(self, "daily", None)
        return daily.title if daily and daily.has_begun else str(self)

    @property
    def label(self) -> str:
        """For files, so in English."""
        if self.source == self.Source.NUMBER:
            return f"#{self.number}"
        kind = "shuffle" if self.source == self.Source.SHUFFLE else "board" if self.board else "deck"
        return f"{kind} {self.slug[:5]}"

    def opening(self, rules: Rules) -> Position:
        """Raises InvalidPosition where a pasted board does not fit these rules."""
        if not self.board:
            return lay_out(rules, unpack_cards(self.cards))
        position = unpack(self.board, rules)
        validate(position)
        return position
