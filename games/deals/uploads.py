"""Whose the uploaded decks and boards are, so that they go when their players do."""

from collections.abc import Collection
from typing import Any

from django.db.models import PROTECT, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import MD5, Concat, Left

from games import players
from games.models import Deal, Player, Upload

from . import dealing


def keep(deal: Deal, player: Player) -> Deal:
    """Store a deck or board as this player's."""
    deal = dealing.stored(deal)
    Upload.objects.get_or_create(player=players.stored(player), deal=deal)
    return deal


def merge_players(guest: Player, account: Player) -> None:
    Upload.objects.filter(player=guest).exclude(deal__uploads__player=account).update(player=account)


def end_links(player: Player) -> None:
    """Move what only this player uploaded to addresses that nobody knows. Others' games of it go on."""
    by_others = Upload.objects.filter(deal=OuterRef("pk"), player__erasure=None).exclude(player=player)
    unknown = Left(MD5(Concat("slug", Value(dealing.random_token()))), dealing.TOKEN_LENGTH)
    _uploaded().filter(~Exists(by_others), uploads__player=player).update(slug=unknown)


def delete_unused(deal_ids: Collection[int]) -> None:
    """Delete those of these deals that were uploaded, and that nobody now owns or has played."""
    while deal_ids := list(_uploaded().filter(pk__in=deal_ids, uploads=None).values_list("pk", flat=True)):
        unused = Deal.objects.filter(pk__in=deal_ids)
        relation: Any
        for relation in Deal._meta.get_fields(include_hidden=True):
            if getattr(relation, "on_delete", None) is PROTECT:
                needing = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
                unused = unused.exclude(Exists(needing))
        # A board may be all that kept the deck in which it was reached.
        deal_ids = list(unused.exclude(origin=None).values_list("origin", flat=True))
        unused.delete()


def _uploaded() -> QuerySet[Deal]:
    # Someone may paste the very board of a puzzle.
    return Deal.objects.filter(source=Deal.Source.CUSTOM, puzzle=None)
