"""Working out a player's rows in the rankings of players. The player must be locked."""

from collections.abc import Collection, Iterable

from django.db.models import Count, Max, Min, QuerySet

from games.models import SolvedCount, Standing, Win, WinStreak

from .summaries import ALL_GAMES, is_hidden
from .weeks import ALL_TIME, start_of_week, this_week, week_of

Measure = Standing.Measure
# The ranking against par takes this many of a player's latest wins, and needs at least so many.
LATEST_WINS, FEWEST_WINS = 20, 5

# (measure, variant, week): (value, reached)
Rows = dict[tuple[str, str, str], tuple[int, int]]


def update_solved_counts(player_id: int) -> None:
    counts = {} if is_hidden(player_id) else _distinct_deals(Win.objects.filter(player=player_id))
    SolvedCount.objects.filter(player=player_id).delete()
    SolvedCount.objects.bulk_create(
        SolvedCount(player_id=player_id, variant=variant, assisted=assisted, deals=deals, reached=reached)
        for (variant, assisted), (deals, reached) in counts.items()
    )


def update_weeks_deals(player_id: int) -> None:
    counts = _distinct_deals(Win.objects.filter(player=player_id, won_at__gte=start_of_week()))
    rows: Rows = {
        (Measure.ASSISTED_DEALS if assisted else Measure.DEALS, variant, this_week()): count
        for (variant, assisted), count in counts.items()
    }
    _replace(player_id, rows, measure__in=[Measure.DEALS, Measure.ASSISTED_DEALS])


def update_streaks(player_id: int) -> None:
    """For a game, the longest under any one choice of options. For all games, the longest in any one."""
    bests = []
    for streak in WinStreak.objects.filter(player=player_id, best__gt=0):
        bests.append((streak.variant, ALL_TIME, streak.best, streak.best_reached))
        if streak.week == this_week() and streak.week_best:
            bests.append((streak.variant, streak.week, streak.week_best, streak.week_best_reached))
    rows: Rows = {}
    for variant, week, length, reached in sorted(bests, key=lambda best: (-best[2], best[3])):
        for each in (variant, ALL_GAMES):
            rows.setdefault((Measure.STREAK, each, week), (length, reached))
    _replace(player_id, rows, measure=Measure.STREAK)


def update_par(player_id: int, games: Iterable[str]) -> None:
    """For each of these games, and for all games together."""
    variants, rows = [ALL_GAMES, *games], Rows()
    for variant in variants:
        latest = list(wins_against_par(player_id, variant)[:LATEST_WINS])
        of_week = [win for win in latest if week_of(win.won_at) == this_week()]
        for week, wins in ((ALL_TIME, latest), (this_week(), of_week)):
            if len(wins) >= FEWEST_WINS:
                rows[Measure.PAR, variant, week] = share_of_par(wins), wins[0].pk
    _replace(player_id, rows, measure=Measure.PAR, variant__in=variants)


def update_puzzles(player_id: int, rating: int | None) -> None:
    weeks = (ALL_TIME, this_week())
    rows: Rows = {}
    if rating is not None:
        rows = {(Measure.PUZZLES, ALL_GAMES, week): (max(rating, 0), player_id) for week in weeks}
    _replace(player_id, rows, measure=Measure.PUZZLES)


def wins_against_par(player_id: int, variant: str = ALL_GAMES) -> QuerySet[Win]:
    """The latest first. Only first attempts without help count, so that a deal cannot be learnt by heart."""
    wins = Win.objects.filter(player=player_id, par__isnull=False, assisted=False, game__attempt=1)
    return (wins.filter(variant=variant) if variant else wins).order_by("-won_at", "-pk")


def share_of_par(wins: Collection[Win]) -> int:
    """Moves made for each 1,000 of par."""
    return round(1000 * sum(win.moves for win in wins) / sum(win.par or 0 for win in wins))


def _distinct_deals(wins: QuerySet[Win]) -> dict[tuple[str, bool], tuple[int, int]]:
    """By game and assistance: how many deals, and the id of the win that made it so many."""
    firsts = wins.values("deal", "assisted").annotate(first=Min("pk")).values("first")
    by_game = Win.objects.filter(pk__in=firsts).values_list("variant", "assisted")
    counts: dict[tuple[str, bool], tuple[int, int]] = {}
    for variant, assisted, deals, reached in by_game.annotate(Count("pk"), Max("pk")):
        counts[variant, assisted] = deals, reached
        so_far, latest = counts.get((ALL_GAMES, assisted), (0, 0))
        counts[ALL_GAMES, assisted] = so_far + deals, max(latest, reached)
    return counts


def _replace(player_id: int, rows: Rows, **scope: object) -> None:
    """Make `rows` the player's only standings that match `scope`. Those of past weeks go."""
    new, outdated = dict(rows), []
    for row in Standing.objects.filter(player=player_id, **scope):
        if rows.get(key := (row.measure, row.variant, row.week)) == (row.value, row.reached):
            del new[key]
        else:
            outdated.append(row.pk)
    Standing.objects.filter(pk__in=outdated).delete()
    listed = bool(new) and not is_hidden(player_id)
    Standing.objects.bulk_create(
        Standing(
            player_id=player_id,
            measure=measure,
            variant=variant,
            week=week,
            value=value,
            reached=reached,
            listed=listed,
        )
        for (measure, variant, week), (value, reached) in new.items()
    )
