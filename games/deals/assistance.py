"""Who has had help with a deal, and which deals must keep their secrets."""

from games import players
from games.models import Assistance, Daily, Deal, Game, Player

from . import dealing


def mark(player: Player, deal: Deal, reason: Assistance.Reason) -> None:
    """Record help, storing the guest and the deal if they are new. Only a POST may call this."""
    Assistance.objects.get_or_create(
        player=players.stored(player), deal=dealing.stored(deal), defaults={"reason": reason}
    )


def is_marked(player: Player, deal: Deal) -> bool:
    return bool(player.pk and deal.pk) and Assistance.objects.filter(player=player, deal=deal).exists()


def is_live_daily(deal: Deal) -> bool:
    """Whether the deal is the daily of a day that has not ended."""
    return bool(deal.pk) and Daily.objects.not_ended().filter(deal=deal).exists()


def is_embargoed(player: Player, deal: Deal) -> bool:
    """Whether replays and exports of this deal are withheld: a live daily that the player has not won."""
    return (
        is_live_daily(deal) and not Game.objects.of(player).on(deal).filter(status=Game.Status.WON).exists()
    )
