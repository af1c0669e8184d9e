"""A streak counts first attempts under one game's options, won without help, in the order that they began.

Giving up or taking help ends it; an undo or a restart also ends a strict one. An unfinished game holds it
where it is: later wins join it once that game is won. `WinStreak` keeps the count so far, so only the games
after it are read.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Assistance, Game, Player, WinStreak

from .weeks import week_of

# Nearly always there is a game or two to count. A longer backlog is read in larger pieces.
FIRST_READ, LATER_READS = 5, 5_000

Kind = tuple[str, str]  # a game's key, and its options


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    held_by: Game | None = None  # the earliest first attempt that is unfinished and has had no help
    strict: int = 0
    strict_best: int = 0
    best_reached: int = 0  # the id of the game that made it so long


def of(player: Player, variant: str, options: str = "") -> Streak:
    """The streak as it stands, help just taken included. It writes nothing."""
    if not player.pk:
        return Streak()
    streak = _stored(player.pk, variant, options)
    return _as_it_stands(streak, _count_on(streak))


def of_all(player: Player, latest: Mapping[Kind, int]) -> dict[Kind, Streak]:
    """As `of`, for all of a stored player's. `latest` has the id of the last first attempt of each kind."""
    rows = {kind: WinStreak(player=player, variant=kind[0], options=kind[1]) for kind in latest}
    rows |= {(row.variant, row.options): row for row in WinStreak.objects.filter(player=player)}
    return {
        kind: _as_it_stands(row, _count_on(row) if latest.get(kind, 0) > row.counted_to else None)
        for kind, row in rows.items()
    }


def advance(player_id: int, variant: str, options: str) -> bool:
    """Store the count so far, and say whether it has changed. The player must be locked."""
    streak = _stored(player_id, variant, options)
    before = streak.counted_to
    _count_on(streak)
    if changed := streak.counted_to != before:
        streak.save()
    return changed


def recount(player_id: int) -> None:
    """Count every game from the start. The player must be locked."""
    rows = WinStreak.objects.filter(player=player_id)
    ended = list(rows.filter(options=WinStreak.ANY_OPTIONS).values_list("variant", "counted_to"))
    rows.delete()
    for variant, last in ended:
        record = WinStreak(player_id=player_id, variant=variant, options=WinStreak.ANY_OPTIONS)
        _count_on(record, last)
        record.counted_to = last
        record.save()
    for kind in Game.objects.filter(player=player_id).values_list("variant", "options").distinct():
        advance(player_id, *kind)


def hand_over(guest: Player, account: Player) -> None:
    """Give the account the guest's records under any options, which `recount` could not work out again."""
    records = WinStreak.objects.filter(options=WinStreak.ANY_OPTIONS)
    for record in records.filter(player=guest):
        own, _ = records.get_or_create(player=account, variant=record.variant, options=record.options)
        own.counted_to = max(own.counted_to, record.counted_to)
        own.save()


def _stored(player_id: int, variant: str, options: str) -> WinStreak:
    found = WinStreak.objects.filter(player=player_id, variant=variant, options=options).first()
    return found or WinStreak(player_id=player_id, variant=variant, options=options)


def _as_it_stands(streak: WinStreak, holder: int | None) -> Streak:
    held_by = Game.objects.select_related("deal__daily").filter(pk=holder).first() if holder else None
    # A loss since the unfinished game will end the streak whatever becomes of that one.
    ended = (
        Q(status=Game.Status.GIVEN_UP) | Q(win__assisted=True) | Q(status=Game.Status.PLAYING, helped=True)
    )
    current = 0 if holder and _attempts(streak).filter(ended, pk__gt=holder).exists() else streak.current
    strict = 0 if held_by and held_by.undos else min(streak.strict_current, current)
    return Streak(current, streak.best, held_by, strict, streak.strict_best, streak.best_reached)


def _count_on(streak: WinStreak, last: int | None = None) -> int | None:
    """Add the games not yet counted. Returns the id of the unfinished game that stopped the count, if any."""
    for game in _uncounted(streak):
        if last is not None and game.pk > last:
            break
        if game.status == Game.Status.PLAYING and not game.helped:
            return int(game.pk)
        streak.counted_to = game.pk
        if (week := week_of(game.started_at)) > streak.week:
            streak.week, streak.week_current, streak.week_best = week, 0, 0
        if game.status != Game.Status.WON or game.win__assisted:
            streak.current = streak.week_current = streak.strict_current = 0
        # A win that has been taken off the leaderboard neither adds to the streak nor ends it.
        elif game.win__assisted is not None:
            _add_win(streak, game.pk)
            streak.strict_current = 0 if game.undos else streak.strict_current + 1
            streak.strict_best = max(streak.strict_best, streak.strict_current)
    return None


def _add_win(streak: WinStreak, game_id: int) -> None:
    streak.current += 1
    streak.week_current += 1
    if streak.current > streak.best:
        streak.best, streak.best_reached = streak.current, game_id
    if streak.week_current > streak.week_best:
        streak.week_best, streak.week_best_reached = streak.week_current, game_id


def _attempts(streak: WinStreak) -> QuerySet[Any]:
    marks = Assistance.objects.filter(player=streak.player_id, deal=OuterRef("deal"))
    games = Game.objects.ranked().filter(player=streak.player_id, variant=streak.variant, attempt=1)
    if streak.options != WinStreak.ANY_OPTIONS:
        games = games.filter(options=streak.options)
    return games.annotate(helped=Exists(marks))


def _uncounted(streak: WinStreak) -> Iterator[Any]:
    """Ids rise in the order in which games begin."""
    facts = ("pk", "status", "started_at", "undos", "helped", "win__assisted")
    attempts = _attempts(streak).order_by("pk").values_list(*facts, named=True)
    size = FIRST_READ
    while True:
        games = list(attempts.filter(pk__gt=streak.counted_to)[:size])
        yield from games
        if len(games) < size:
            return
        size = LATER_READS
