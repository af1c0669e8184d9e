"""What a finished game has earned: its ranks, personal bests and streaks."""

from dataclasses import dataclass, field

from django.db.models import Min, Q

from games.deals import daily
from games.models import Daily, Game, Win

from . import rankings, streaks
from .rankings import Place


@dataclass
class Bests:
    """The records that a win beat, as they stood before it. Wins with help set none."""

    is_first_win: bool = False  # in this game, under these options
    moves: int | None = None
    elapsed_ms: int | None = None
    moves_on_deal: int | None = None


@dataclass
class Result:
    game: Game
    daily: Daily | None = None
    streak: streaks.Streak = field(default_factory=streaks.Streak)
    win: Win | None = None
    beaten: Bests = field(default_factory=Bests)
    by_moves: Place | None = None
    by_time: Place | None = None
    on_the_day: Place | None = None
    days_running: int = 0  # as of the daily's own day


def of(game: Game) -> Result:
    if not game.is_ranked:
        return Result(game)
    result = Result(game, daily.of_deal(game.deal), streaks.of(game.player, game.variant))
    if win := Win.objects.filter(game=game).select_related("deal", "daily", "player").first():
        result.win, result.beaten = win, _beaten_by(win)
        result.by_moves = rankings.deal_place(win, rankings.BY_MOVES)
        result.by_time = rankings.deal_place(win, rankings.BY_TIME)
        result.on_the_day = rankings.daily_place(win)
        if win.daily:
            result.days_running = daily.streaks(win.player, win.daily.day)[win.rules].current
    return result


def _beaten_by(win: Win) -> Bests:
    if win.assisted:
        return Bests()
    earlier = Win.objects.filter(
        player=win.player_id, variant=win.variant, options=win.options, assisted=False, pk__lt=win.pk
    )
    best = earlier.aggregate(
        fewest=Min("moves"),
        fastest=Min("elapsed_ms", filter=Q(timed=True)),
        here=Min("moves", filter=Q(deal=win.deal_id)),
    )

    def if_beaten(record: int | None, made: int) -> int | None:
        return record if record is not None and made < record else None

    return Bests(
        is_first_win=best["fewest"] is None,
        moves=if_beaten(best["fewest"], win.moves),
        elapsed_ms=if_beaten(best["fastest"], win.elapsed_ms) if win.timed else None,
        moves_on_deal=if_beaten(best["here"], win.moves),
    )
