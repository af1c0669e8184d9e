"""Challenges. Any ranked win has a link, and whoever takes it up plays the same deal against that win."""

from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games import players
from games.formats.snapshot import unpack
from games.models import Challenge, Game, Player, Win

MOST_SHOWN = 50


class Entry(NamedTuple):
    player: Player
    win: Win | None  # their best


def _signature(win: Win) -> str:
    return salted_hmac("cardsite.challenge", str(win.pk), algorithm="sha256").hexdigest()[:12]


def link_to(win: Win) -> str:
    """Only the winner is given it, so nobody is challenged in another's name."""
    return reverse("challenge", args=[win.pk, _signature(win)])


def win_at(pk: int, signature: str) -> Win | None:
    win = Win.objects.select_related("player", "deal", "game").filter(pk=pk, player__hidden=False).first()
    return win if win and constant_time_compare(signature, _signature(win)) else None


def take_up(win: Win, player: Player) -> None:
    if player != win.player:
        Challenge.objects.get_or_create(win=win, player=players.stored(player))


def merit(win: Win | None) -> tuple[float, ...]:
    """The lowest is best: without help, then the fewest moves, then the shortest time."""
    return (win.assisted, win.moves, win.elapsed_ms) if win else (2,)


def entries(win: Win, visitor: Player) -> list[Entry]:
    """The challenger and those who have taken it up, the best first."""
    taken = win.challenges.filter(player__hidden=False).select_related("player")
    latest = [*taken.order_by("-pk")[:MOST_SHOWN], *taken.filter(player=visitor.pk)]
    best: dict[Player, Win | None] = dict.fromkeys([win.player, *(each.player for each in latest)])
    wins = Win.objects.filter(deal=win.deal_id, options=win.options, player__in=list(best))
    for each in wins.select_related("player", "game").order_by("pk"):
        best[each.player] = min(best[each.player], each, key=merit)
    return sorted(map(Entry._make, best.items()), key=lambda entry: merit(entry.win))


def taken_in(game: Game) -> Win | None:
    """The win that this game is played against."""
    if not (game.player.pk and game.deal.pk):
        return None
    taken = Challenge.objects.filter(player=game.player, win__deal=game.deal, win__options=game.options)
    latest = (
        taken.filter(win__player__hidden=False)
        .select_related("win__player", "win__game")
        .order_by("pk")
        .last()
    )
    return latest.win if latest else None


def pace_of(win: Win) -> list[tuple[int, int]]:
    """Each count of moves at which the winner's progress changed, with the progress in per cent."""
    rules, pace = win.game.rules, [(0, 0)]
    for moves, snapshot in win.game.log.filter(ply__lte=win.game.ply).values_list("moves", "snapshot")[:1000]:
        if (progress := int(100 * rules.progress(unpack(snapshot, rules)))) != pace[-1][1]:
            pace.append((moves, progress))
    return pace


def involving(player: Player, most: int) -> list[Win]:
    """The challenges that the player sent and someone took up, or took up themselves; the latest first."""
    if not player.pk:
        return []
    taken = Challenge.objects.filter(
        Q(player=player) | Q(win__in=player.wins.values("pk")), win__player__hidden=False
    )
    latest = taken.select_related("win__player", "win__deal").order_by("-pk")[: 5 * most]
    return list(dict.fromkeys(each.win for each in latest))[:most]
