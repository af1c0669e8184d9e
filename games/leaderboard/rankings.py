"""The lists that the leaderboard shows. Each order here has an index.

Flags that an index sorts by are compared with `Value`: Django would otherwise write `NOT assisted`, for which
SQLite uses no index.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Value

from games.engine.catalogue import GAMES, every_rules, options_key
from games.engine.options import Choice, Option
from games.models import Daily, Deal, SolvedCount, SolvedDeal, Standing, Win

from .paging import Order, Row, place_of

BY_MOVES, BY_TIME = Order("moves", "id"), Order("elapsed_ms", "id")
NEWEST, MOST_SOLVED = Order("-last_won_at", "-id"), Order("-players", "-id")
BY_DEALS = Order("-deals", "reached")
HIGHEST = Order("-value", "reached")
LOWEST = HIGHEST.reversed()


class Place(NamedTuple):
    """Where a player's entry stands."""

    entry: Win
    rank: int
    among: int


def solved_deals(
    order: Order,
    variant: str,
    options: Mapping[Option, Choice],
    assisted: bool | None,
    since: datetime | None,
    number: int | None,
) -> QuerySet[SolvedDeal]:
    """A filter that is empty or None lets everything through."""
    rows = SolvedDeal.objects.select_related("deal__daily", "fewest__player", "fastest__player")
    variants = {variant} if variant else set(GAMES)
    if options:
        matching = [
            rules
            for rules in every_rules()
            if all(option in rules.options and rules.chosen(option) == options[option] for option in options)
        ]
        rows = rows.filter(options__in={options_key(rules) for rules in matching})
        variants &= {rules.key for rules in matching}
    if assisted is not None:
        rows = rows.filter(assisted=assisted)
    if number:
        rows = rows.filter(number=number)
    # SQLite guesses which index to use. It uses none for `exclude`, which keeps it to the order's index.
    if len(variants) == 1 and not number:
        rows = rows.filter(variant=variants.pop())
    else:
        rows = rows.exclude(variant__in=GAMES.keys() - variants)
    if since:
        rows = rows.filter(last_won_at__gte=since) if order == NEWEST else rows.exclude(last_won_at__lt=since)
    return rows.filter(elapsed_ms__isnull=False) if order == BY_TIME else rows


def deal_entries(deal: Deal, options: str, assisted: bool, order: Order) -> QuerySet[Win]:
    """Each player's best win."""
    if not deal.pk:
        return Win.objects.none()
    wins = Win.objects.filter(deal=deal, options=options, assisted=Value(assisted))
    return wins.filter(best_by_time=True) if order == BY_TIME else wins.filter(best_by_moves=True)


def daily_entries(daily: Daily, assisted: bool, order: Order) -> QuerySet[Win]:
    """The first attempts that were won on the day."""
    wins = Win.objects.filter(daily=daily, assisted=Value(assisted), daily_entry=True)
    return wins.filter(timed=True) if order == BY_TIME else wins


def players(variant: str, assisted: bool) -> QuerySet[SolvedCount]:
    return SolvedCount.objects.filter(variant=variant, assisted=Value(assisted)).select_related("player")


def standings(measure: str, variant: str, week: str) -> QuerySet[Standing]:
    rows = Standing.objects.filter(measure=measure, variant=variant, week=week, listed=Value(True))
    return rows.select_related("player")


def row_of(player_id: int, rows: QuerySet[Row], **narrower: int) -> Row | None:
    """The player's row of a ranking. It is looked for among their own rows, so the ranking is not walked."""
    own = rows.model._default_manager.filter(player=player_id, **narrower)
    return next(iter(own.filter(Exists(rows.filter(pk=OuterRef("pk"))))), None)


def deal_place(win: Win, order: Order) -> Place | None:
    """Of the player's best win in the ranking that this win belongs to."""
    entries = deal_entries(win.deal, win.options, win.assisted, order)
    entry = row_of(win.player_id, entries, deal=win.deal_id)
    return Place(entry, place_of(entry, entries, order), entries.count()) if entry else None


def daily_place(win: Win) -> Place | None:
    """Help costs a daily its rank."""
    if win.assisted or not (win.daily_entry and win.daily):
        return None
    entries = daily_entries(win.daily, False, BY_MOVES)
    return Place(win, place_of(win, entries, BY_MOVES), entries.count())
