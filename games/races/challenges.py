"""Challenges. Any ranked win has a link, and whoever takes it up plays the same deal against that win."""

from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games import players
from games.formats.snapshot import unpack
from games.models import Challenge, Game, Player, Win

# Of those who have not won the deal. Every winner is shown.
MOST_SHOWN = 50
RECENT = 5


class Entry(NamedTuple):
    player: Player
    win: Win | None  # their best


class Duel(NamedTuple):
    """The two results that the table, the end panel and the challenge's page compare: each player's best."""

    challenge: Win
    own: Win | None
    rival: Win

    @property
    def is_ahead(self) -> bool:
        return bool(self.own and merit(self.own) < merit(self.rival))

    @property
    def url(self) -> str:
        return link_to(self.challenge)


def _signature(win: Win) -> str:
    return salted_hmac("cardsite.challenge", str(win.pk), algorithm="sha256").hexdigest()[:12]


def link_to(win: Win) -> str:
    """Only the winner is given it, so nobody is challenged in another's name."""
    return reverse("challenge", args=[win.pk, _signature(win)])


def win_at(pk: int, signature: str) -> Win | None:
    win = Win.objects.select_related("player", "deal", "game").filter(pk=pk, player__hidden=False).first()
    return win if win and constant_time_compare(signature, _signature(win)) else None


def take_up(win: Win, player: Player) -> None:
    """Make this the challenge that the player's games of the deal are played against."""
    if player != win.player or win.challenges.exists():
        taken = {"taken_at": timezone.now()}
        Challenge.objects.update_or_create(taken, win=win, player=players.stored(player))


def merit(win: Win) -> tuple[int, ...]:
    """The lowest is best: without help, the fewest moves, the shortest believable time, then the earliest."""
    return win.assisted, win.moves, not win.timed, win.elapsed_ms, win.pk


def _bests(win: Win, whose: Q) -> list[Win]:
    """The best win of each of these players on the challenge's deal and options, the best first."""
    wins = Win.objects.filter(whose, deal=win.deal_id, options=win.options).select_related("player", "game")
    best: dict[int, Win] = {}
    for each in sorted(wins, key=merit):
        best.setdefault(each.player_id, each)
    return list(best.values())


def best_of(win: Win, player: Player) -> Win | None:
    return next(iter(_bests(win, Q(player=player.pk))), None)


def _taken(win: Win, visitor: Player) -> QuerySet[Challenge]:
    return win.challenges.filter(Q(player__hidden=False) | Q(player=visitor.pk)).exclude(player=win.player_id)


def entries(win: Win, visitor: Player) -> list[Entry]:
    """Every winner, the best first; then the latest to take it up without winning, and the visitor."""
    taken = _taken(win, visitor)
    bests = _bests(win, Q(player=win.player_id) | Q(player__in=taken.values("player")))
    winners = Win.objects.filter(deal=win.deal_id, options=win.options).values("player")
    trying = taken.exclude(player__in=winners).select_related("player").order_by("-pk")
    shown = dict.fromkeys([*trying.filter(player=visitor.pk), *trying[:MOST_SHOWN]])
    return [Entry(best.player, best) for best in bests] + [Entry(each.player, None) for each in shown]


def duel(win: Win, player: Player) -> Duel | None:
    """A friend's rival is the challenger. The challenger's is the best of the friends, once one has won."""
    if player.pk == win.player_id:
        rivals = _bests(win, Q(player__in=_taken(win, player).values("player")))
    else:
        rivals = _bests(win, Q(player=win.player_id))
    return Duel(win, best_of(win, player), rivals[0]) if rivals else None


def duel_in(game: Game) -> Duel | None:
    """The latest challenge on this deal that the player took up, or else one that they sent."""
    player = game.player
    if not (game.is_ranked and player.pk and game.deal.pk):
        return None
    taken = Challenge.objects.filter(
        Q(player=player) | Q(win__player=player),
        win__deal=game.deal,
        win__options=game.options,
        win__player__hidden=False,
    )
    latest = taken.select_related("win").order_by(Case(When(player=player, then=0), default=1), "-taken_at")[
        :RECENT
    ]
    return next(filter(None, (duel(win, player) for win in dict.fromkeys(each.win for each in latest))), None)


def pace_of(win: Win) -> list[tuple[int, int]]:
    """Each count of moves at which the winner's progress changed, with the progress in per cent."""
    rules, pace = win.game.rules, [(0, 0)]
    for moves, snapshot in win.game.log.filter(ply__lte=win.game.ply).values_list("moves", "snapshot")[:1000]:
        if (progress := int(100 * unpack(snapshot, rules).progress)) != pace[-1][1]:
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
