"""A player's way through a game's numbered deals, under one choice of options."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from django.db.models import QuerySet

from games.engine import Rules
from games.engine.catalogue import options_key
from games.models import Deal, DealAnalysis, Game, Player, Win
from games.solver import Verdict

# The deals of the first Microsoft FreeCell, which players set out to finish.
CLASSIC_DEALS = 32_000


class State(StrEnum):
    WON = "won"
    ASSISTED = "assisted"
    IMPOSSIBLE = "impossible"
    TRIED = "tried"
    UNPLAYED = "unplayed"


def best_on_deal(player: Player, deal: Deal, options: str) -> Win | None:
    """The win with the fewest moves. One with help is given only if there is none without."""
    if not (player.pk and deal.pk):
        return None
    own = Win.objects.filter(player=player, deal=deal, options=options)
    return own.order_by("assisted", "moves", "pk").first()


def is_going_in_order(game: Game) -> bool:
    """Whether this is deal 1, or the player has played one of the two numbers before it."""
    if not (number := game.deal.number):
        return False
    before = _numbered(game.variant, range(number - 2, number))
    return number == 1 or Game.objects.of(game.player).filter(deal__in=before).exists()


@dataclass
class Progress:
    player: Player
    rules: Rules
    won: dict[int, bool]  # by number: whether every win of it had help
    impossible: set[int]

    @property
    def classic_wins(self) -> Counter[bool]:
        """How many of the classic deals were won with help (True), and without."""
        return Counter(assisted for number, assisted in self.won.items() if number <= CLASSIC_DEALS)

    @property
    def first_unsolved(self) -> int:
        """Deals known to be impossible are passed over."""
        return next(number for number in count(1) if number not in self.won and number not in self.impossible)

    def wins_in_blocks(self, size: int) -> Counter[int]:
        """How many deals were won in each block of this size, by its first number."""
        return Counter(number - (number - 1) % size for number in self.won)

    def states(self, numbers: range) -> dict[int, State]:
        games = Game.objects.of(self.player).ranked().filter(options=options_key(self.rules))
        tried = games.filter(deal__in=_numbered(self.rules.key, numbers))
        known = dict.fromkeys(tried.values_list("deal__number", flat=True), State.TRIED)
        known |= dict.fromkeys(self.impossible, State.IMPOSSIBLE)
        return {
            number: (State.ASSISTED if self.won[number] else State.WON)
            if number in self.won
            else known.get(number, State.UNPLAYED)
            for number in numbers
        }


def of(player: Player, rules: Rules) -> Progress:
    same = {"variant": rules.key, "options": options_key(rules), "number__isnull": False}
    wins = Win.objects.filter(player=player, **same) if player.pk else Win.objects.none()
    won: dict[int, bool] = {}
    for number, assisted in wins.values_list("number", "assisted"):
        if number:
            won[number] = assisted and won.get(number, True)
    proved = DealAnalysis.objects.filter(verdict=Verdict.IMPOSSIBLE, **same).values_list("number", flat=True)
    return Progress(player, rules, won, set(filter(None, proved)))


def _numbered(variant: str, numbers: range) -> QuerySet[Deal]:
    """By slug, which has an index."""
    return Deal.objects.filter(variant=variant, source=Deal.Source.NUMBER, slug__in=map(str, numbers))
