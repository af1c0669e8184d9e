"""A player's way through a game's numbered deals, under one choice of options."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from django.db.models import QuerySet

from games.engine import Rules
from games.engine.catalogue import options_key
from games.engine.deals import LAST_DEAL
from games.models import Deal, DealAnalysis, Game, Player, Win
from games.solver import Verdict

# The deals of the first Microsoft FreeCell, which players set out to finish.
CLASSIC_DEALS = 32_000
# Next deal passes over deals that are won or cannot be, so a player who goes in order leaves gaps.
NEAR, GAMES_LOOKED_BACK = 20, 40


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
    """Whether this is deal 1, or the player has played one of the numbers just before it."""
    if not (number := game.deal.number):
        return False
    before = _numbered(game.variant, _just_before(number))
    return number == 1 or Game.objects.of(game.player).filter(deal__in=before).exists()


def unwon_from(player: Player, rules: Rules, start: int) -> Iterator[int]:
    """The deal numbers from this one on, passing over those that the player has won."""
    wins = Win.objects.filter(
        player=player.pk, variant=rules.key, options=options_key(rules), number__gte=start
    )
    won = set(wins.values_list("number", flat=True)) if player.pk else set()
    return (number for number in range(start, LAST_DEAL + 1) if number not in won)


def left_off(player: Player) -> Game | None:
    """The latest game that the player took in order, unless it is still in progress."""
    numbered = Game.objects.of(player).ranked().filter(deal__number__lt=LAST_DEAL, deal__daily=None)
    games = list(numbered.select_related("deal").order_by("-pk")[:GAMES_LOOKED_BACK])
    played = {(game.variant, game.deal.number) for game in games}
    for game in games:
        if any(each == 0 or (game.variant, each) in played for each in _just_before(game.deal.number or 0)):
            return game if game.is_over else None
    return None


def _just_before(number: int) -> range:
    return range(max(number - NEAR, int(number > 1)), number)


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
