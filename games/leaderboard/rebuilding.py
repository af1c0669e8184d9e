"""Working the summaries out afresh from the wins, after anything but a new win."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.models import Deal, Game, Player, SolvedCount, SolvedDeal, Win

from .summaries import ALL_GAMES, batches, choose_entries, is_hidden, lock, opened_by, take_records


@transaction.atomic
def merge_players(guest: Player, account: Player) -> None:
    """Give a guest's wins to an account. Call it after the games have moved and have their new attempts."""
    lock(Player, [guest.pk, account.pk])
    wins = Win.objects.filter(player=guest)
    deals = _lock_deals(wins)
    wins.update(player=account)
    SolvedCount.objects.filter(player=guest).delete()
    _restate(account.pk, deals)


@transaction.atomic
def refresh_player(player: Player) -> None:
    """Call it after hiding or showing a player."""
    lock(Player, [player.pk])
    _restate(player.pk, _lock_deals(Win.objects.filter(player=player)))


def forget_player(player: Player) -> None:
    """Call it before deleting a player or their games, in the same transaction."""
    _remove(player.pk, Win.objects.filter(player=player))


@transaction.atomic
def remove_entry(win: Win) -> None:
    """Take a win and its replay off the leaderboard. The game stays with its player."""
    # The lock keeps a merge from changing its player.
    for game_player in (
        Game.objects.filter(pk=win.game_id).select_for_update().values_list("player", flat=True)
    ):
        _remove(game_player, Win.objects.filter(pk=win.pk))


@transaction.atomic
def _remove(player_id: int, wins: QuerySet[Win]) -> None:
    lock(Player, [player_id])
    deals = _lock_deals(wins)
    wins.delete()
    _restate(player_id, deals)


def _lock_deals(wins: QuerySet[Win]) -> list[int]:
    deals = list(wins.values_list("deal", flat=True))
    lock(Deal, deals)
    return deals


def _restate(player_id: int, deals: list[int]) -> None:
    wins, hidden = Win.objects.filter(player=player_id), is_hidden(player_id)
    choose_entries(wins, hidden)
    _restate_tallies(player_id, wins.none() if hidden else wins)
    for batch in batches(deals):
        _restate_deals(batch)


def _restate_tallies(player_id: int, wins: QuerySet[Win]) -> None:
    tallies: dict[tuple[str, bool], SolvedCount] = {}
    counted = set()
    for pk, deal, game, assisted in wins.order_by("pk").values_list(
        "pk", "deal", "deal__variant", "assisted"
    ):
        if (deal, assisted) in counted:
            continue
        counted.add((deal, assisted))
        for variant in (ALL_GAMES, game):
            if (variant, assisted) not in tallies:
                tallies[variant, assisted] = SolvedCount(
                    player_id=player_id, variant=variant, assisted=assisted, deals=0
                )
            tallies[variant, assisted].deals += 1
            tallies[variant, assisted].reached = pk
    SolvedCount.objects.filter(player=player_id).delete()
    SolvedCount.objects.bulk_create(tallies.values())


def _restate_deals(deals: Sequence[int]) -> None:
    facts = (
        "pk",
        "deal_id",
        "options",
        "assisted",
        "moves",
        "elapsed_ms",
        "timed",
        "won_at",
        "best_by_moves",
    )
    wins = Win.objects.filter(deal__in=deals, player__hidden=False).order_by("deal", "pk")
    summaries: dict[tuple[int, str, bool], SolvedDeal] = {}
    for win in wins.values_list(*facts, "deal__variant", "deal__number", named=True).iterator():
        ranking = win.deal_id, win.options, win.assisted
        if ranking not in summaries:
            summaries[ranking] = opened_by(win, win.deal__variant, win.deal__number)
        summaries[ranking].players += win.best_by_moves
        take_records(summaries[ranking], win)
    SolvedDeal.objects.filter(deal__in=deals).delete()
    SolvedDeal.objects.bulk_create(summaries.values())
