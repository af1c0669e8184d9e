"""Working the summaries out afresh from the wins, after a merge, a hiding or a removal."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from django.db import transaction
from django.db.models import Count, Max, Min, OuterRef, Q, QuerySet, Subquery

from games.deals import policy
from games.models import Deal, Game, Player, Rebuild, SolvedDeal, Standing, Win

from . import pacing, standings, streaks
from .summaries import batches, choose_entries, is_hidden, lock

DEALS_A_STEP = 100


@transaction.atomic
def merge_players(guest: Player, account: Player) -> None:
    """Give a guest's wins to an account. Call it after the games and the marks of assistance have moved."""
    lock(Player, [guest.pk, account.pk])
    given, own = Win.objects.filter(player=guest), Win.objects.filter(player=account)
    shared = given.filter(deal__in=own.values("deal"))
    no_longer_first = Win.objects.filter(
        player__in=[guest, account], daily__isnull=False, daily_entry=True, game__attempt__gt=1
    )
    deals = {*shared.values_list("deal", flat=True), *no_longer_first.values_list("deal", flat=True)}
    given.update(player=account)
    helped = policy.won_after_help(account)
    deals.update(helped.values_list("deal", flat=True))
    # Cleared so that it cannot clash with the player's entry in the ranking that it joins.
    helped.update(assisted=True, best_by_moves=False, best_by_time=False, daily_entry=False)
    streaks.hand_over(guest, account)
    _rebuild_deals(account.pk, deals)
    ratings = Standing.objects.filter(measure=Standing.Measure.PUZZLES)
    if not ratings.filter(player=account).exists():
        ratings.filter(player=guest).update(player=account, reached=account.pk)
    _rebuild_standings(account.pk)
    if is_hidden(guest.pk) != is_hidden(account.pk) or Rebuild.objects.filter(player=guest).exists():
        refresh_player(account)


@transaction.atomic
def refresh_player(player: Player) -> None:
    """Call it after hiding or showing a player. With many wins, a `Rebuild` is left for `finish_pending`."""
    lock(Player, [player.pk])
    Standing.objects.filter(player=player).update(listed=not is_hidden(player.pk))
    standings.update_solved_counts(player.pk)
    Rebuild.objects.update_or_create(player_id=player.pk, defaults={"done_to": 0})
    pacing.begin(partial(_rebuild_some, player.pk))


def finish_pending(seconds: float = math.inf) -> bool:
    """Go on with unfinished hiding and showing, for about this long. Returns whether all of it is done."""

    def step() -> bool:
        if pending := Rebuild.objects.order_by("pk").first():
            _rebuild_some(pending.pk)
        return Rebuild.objects.exists()

    return not Rebuild.objects.exists() or pacing.repeat(step, seconds)


@transaction.atomic
def forget_wins(player: Player, wins: QuerySet[Win]) -> None:
    """Delete these wins of a player who is being erased. Call it before deleting their games."""
    lock(Player, [player.pk])
    _delete(player.pk, wins)


@transaction.atomic
def remove_entry(win: Win) -> None:
    """Take a win and its replay off the leaderboard. The game stays with its player."""
    # The lock keeps a merge from changing its player.
    for player_id in Game.objects.filter(pk=win.game_id).select_for_update().values_list("player", flat=True):
        lock(Player, [player_id])
        _delete(player_id, Win.objects.filter(pk=win.pk))
        _rebuild_standings(player_id)


@transaction.atomic
def _rebuild_some(player_id: int) -> bool:
    """Returns whether more remains."""
    lock(Player, [player_id])
    if not (pending := Rebuild.objects.filter(player=player_id).first()):
        return False
    later = Win.objects.filter(player=player_id, deal__gt=pending.done_to).order_by("deal_id")
    deals = list(later.values_list("deal", flat=True)[:DEALS_A_STEP])
    _rebuild_deals(player_id, deals)
    if len(deals) < DEALS_A_STEP:
        pending.delete()
        return False
    pending.done_to = deals[-1]
    pending.save()
    return True


def _delete(player_id: int, wins: QuerySet[Win]) -> None:
    deals = list(wins.values_list("deal", flat=True))
    lock(Deal, deals)
    wins.delete()
    _rebuild_deals(player_id, deals)


def _rebuild_standings(player_id: int) -> None:
    streaks.recount(player_id)
    standings.update_streaks(player_id)
    standings.update_solved_counts(player_id)
    standings.update_weeks_deals(player_id)
    played = Game.objects.filter(player=player_id).values_list("variant", flat=True).distinct()
    standings.update_par(player_id, played)
    Standing.objects.filter(player=player_id).update(listed=not is_hidden(player_id))


def _rebuild_deals(player_id: int, deals: Collection[int]) -> None:
    """The player's entries on these deals, and then the deals' summaries."""
    lock(Deal, deals)
    hidden = is_hidden(player_id)
    for batch in batches(deals):
        choose_entries(Win.objects.filter(player=player_id, deal__in=batch), hidden)
        _summarise(batch)


def _summarise(deals: Sequence[int]) -> None:
    wins = Win.objects.filter(deal__in=deals, player__hidden=False)
    totals = wins.values("deal_id", "options", "assisted", "variant", "number").annotate(
        entries=Count("pk", filter=Q(best_by_moves=True)),
        latest=Max("won_at"),
        least_moves=Min("moves"),
        least_ms=Min("elapsed_ms", filter=Q(timed=True)),
        some_win=Min("pk"),
    )
    summaries = SolvedDeal.objects.filter(deal__in=deals)
    summaries.delete()
    SolvedDeal.objects.bulk_create(
        SolvedDeal(
            deal_id=row["deal_id"],
            options=row["options"],
            assisted=row["assisted"],
            variant=row["variant"],
            number=row["number"],
            players=row["entries"],
            last_won_at=row["latest"],
            moves=row["least_moves"],
            elapsed_ms=row["least_ms"],
            fewest_id=row["some_win"],  # replaced below
        )
        for row in totals
        if row["entries"]
    )
    rivals = Win.objects.filter(
        deal=OuterRef("deal"), options=OuterRef("options"), assisted=OuterRef("assisted")
    ).values("pk")
    summaries.update(
        fewest=Subquery(rivals.filter(best_by_moves=True).order_by("moves", "pk")[:1]),
        fastest=Subquery(rivals.filter(best_by_time=True).order_by("elapsed_ms", "pk")[:1]),
    )
