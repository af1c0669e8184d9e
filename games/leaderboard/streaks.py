"""A streak counts first attempts at one game, won without help, in the order in which they began.

Giving up or taking help ends it. An unfinished game holds it where it is: later wins join it once that game
is won. `WinStreak` keeps the count so far, so only the games after it are read.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from games.models import Assistance, Game, Player, WinStreak

from .weeks import week_of

# Nearly always there is a game or two to count. A longer backlog is read in larger pieces.
FIRST_READ, LATER_READS = 5, 5_000


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    held_by: Game | None = None  # the earliest first attempt that is unfinished and has had no help


def of(player: Player, variant: str) -> Streak:
    """The streak as it stands, help just taken included. It writes nothing."""
    if not player.pk:
        return Streak()
    streak = _stored(player.pk, variant)
    holder = _count_on(streak)
    held_by = Game.objects.select_related("deal").filter(pk=holder).first() if holder else None
    return Streak(streak.current, streak.best, held_by)


def advance(player_id: int, variant: str) -> bool:
    """Store the count so far, and say whether it has changed. The player must be locked."""
    streak = _stored(player_id, variant)
    before = streak.counted_to
    _count_on(streak)
    if changed := streak.counted_to != before:
        streak.save()
    return changed


def recount(player_id: int) -> None:
    """Count every game from the start. The player must be locked."""
    WinStreak.objects.filter(player=player_id).delete()
    for variant in Game.objects.filter(player=player_id).values_list("variant", flat=True).distinct():
        advance(player_id, variant)


def _stored(player_id: int, variant: str) -> WinStreak:
    found = WinStreak.objects.filter(player=player_id, variant=variant).first()
    return found or WinStreak(player_id=player_id, variant=variant)


def _count_on(streak: WinStreak) -> int | None:
    """Add the games not yet counted. Returns the id of the unfinished game that stopped the count, if any."""
    for game in _uncounted(streak):
        if game.status == Game.Status.PLAYING and not game.helped:
            return int(game.pk)
        streak.counted_to = game.pk
        if (week := week_of(game.started_at)) > streak.week:
            streak.week, streak.week_current, streak.week_best = week, 0, 0
        if game.status != Game.Status.WON or game.win__assisted:
            streak.current = streak.week_current = 0
        # A win that has been taken off the leaderboard neither adds to the streak nor ends it.
        elif game.win__assisted is not None:
            _add_win(streak, game.pk)
    return None


def _add_win(streak: WinStreak, game_id: int) -> None:
    streak.current += 1
    streak.week_current += 1
    if streak.current > streak.best:
        streak.best, streak.best_reached = streak.current, game_id
    if streak.week_current > streak.week_best:
        streak.week_best, streak.week_best_reached = streak.week_current, game_id


def _uncounted(streak: WinStreak) -> Iterator[Any]:
    """Ids rise in the order in which games begin."""
    marks = Assistance.objects.filter(player=streak.player_id, deal=OuterRef("deal"))
    attempts = (
        Game.objects.ranked()
        .filter(player=streak.player_id, variant=streak.variant, attempt=1)
        .annotate(helped=Exists(marks))
        .order_by("pk")
        .values_list("pk", "status", "started_at", "helped", "win__assisted", named=True)
    )
    size = FIRST_READ
    while True:
        games = list(attempts.filter(pk__gt=streak.counted_to)[:size])
        yield from games
        if len(games) < size:
            return
        size = LATER_READS
