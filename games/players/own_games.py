"""The games that a player has made their own, by starring them or by playing them."""

from django.db.models import Max

from games.engine.catalogue import GAMES
from games.models import Game, Player, StarredGame

from .identity import stored


def starred(player: Player) -> list[str]:
    """Their keys, in the order in which they were starred."""
    keys = player.starred.order_by("pk").values_list("variant", flat=True) if player.pk else ()
    return [key for key in keys if key in GAMES]


def star(player: Player, key: str) -> None:
    StarredGame.objects.get_or_create(player=stored(player), variant=key)


def unstar(player: Player, key: str) -> None:
    if player.pk:
        player.starred.filter(variant=key).delete()


def merge_stars(guest: Player, account: Player) -> None:
    guest.starred.exclude(variant__in=starred(account)).update(player=account)


def last_options(player: Player, key: str = "") -> dict[str, tuple[str, str]]:
    """The options and scoring last chosen for each game, or for one. The game played last comes first."""
    # A daily's options are not the player's choice.
    chosen = Game.objects.of(player).ranked().filter(deal__daily=None, variant__in=[key] if key else GAMES)
    latest = Game.objects.filter(pk__in=chosen.values("variant").annotate(last=Max("pk")).values("last"))
    rows = latest.order_by("-pk").values_list("variant", "options", "scoring_key")
    return {variant: (options, scoring_key) for variant, options, scoring_key in rows}
