"""Recording a game's end, at a cost that does not grow with the leaderboard."""

import logging

from django.db import transaction
from django.db.models import F

from games.deals import policy
from games.engine import IllegalMove
from games.formats import FormatError
from games.formats.notation import walk
from games.models import Deal, Game, Player, SolvedCount, SolvedDeal, Win

from . import standings, stars, streaks
from .summaries import ALL_GAMES, choose_entries, is_hidden, lock

# Nobody keeps up this pace, on average, through a whole game.
FASTEST_MOVE_MS = 150

logger = logging.getLogger(__name__)


def record_ending(game: Game) -> None:
    """Record a game that has just been won or given up. Call it once, in the transaction that ended it."""
    if not game.is_ranked:
        return
    # Signing in may have given the game to an account since it was read.
    player = Player.objects.get(games=game)
    lock(Player, [player.pk])
    if game.status == Game.Status.WON:
        _record_win(game, player)
        standings.update_weeks_deals(player.pk)
    if streaks.advance(player.pk, game.variant, game.options):
        standings.update_streaks(player.pk)


@transaction.atomic
def set_par(win: Win, par: int) -> None:
    """Give a win its deal's par, at any time after it was recorded. A win since deleted is ignored."""
    # The lock keeps a merge from changing its player.
    for player_id in Game.objects.filter(pk=win.game_id).select_for_update().values_list("player", flat=True):
        lock(Player, [player_id])
        win.par = par or None
        if Win.objects.filter(pk=win.pk).update(par=win.par):
            standings.update_par(player_id, [win.variant])


@transaction.atomic
def set_puzzle_rating(player: Player, rating: int | None) -> None:
    """Rank a stored player by this rating, this week and in all time. None takes them off both rankings."""
    lock(Player, [player.pk])
    standings.update_puzzles(player.pk, rating)


def _record_win(game: Game, player: Player) -> None:
    if not _replays_to_a_win(game):
        logger.error("Game %s is not listed: its log does not replay to its win.", game.pk)
        return
    lock(Deal, [game.deal_id])
    assisted = policy.Access(player, game.deal, game.rules).is_marked
    of_deal = Win.objects.filter(player=player, deal=game.deal)
    solved_under = set(of_deal.filter(assisted=assisted).values_list("options", flat=True))
    win = Win.objects.create(
        game=game,
        player=player,
        deal=game.deal,
        options=game.options,
        assisted=assisted,
        **stars.earned_by(game),
        variant=game.variant,
        number=game.deal.number,
        moves=game.moves,
        elapsed_ms=game.elapsed_ms,
        # The clock starts with the first move, and automatic moves take no time.
        timed=game.clock_is_trusted and game.elapsed_ms >= FASTEST_MOVE_MS * (game.ply - 1),
        won_at=game.played_at,
    )
    if is_hidden(player.pk):
        return
    choose_entries(of_deal, hidden=False)
    _summarise(win, new_player=win.options not in solved_under)
    if not solved_under:
        _count(win)


def _replays_to_a_win(game: Game) -> bool:
    try:
        steps = walk(game.move_text(), game.opening)
    except (FormatError, IllegalMove):
        return False
    return len(steps) == game.moves and steps[-1].after.is_won


def _summarise(win: Win, new_player: bool) -> None:
    ranking = {"deal": win.deal, "options": win.options, "assisted": win.assisted}
    solved = SolvedDeal.objects.filter(**ranking).first() or SolvedDeal(
        **ranking,
        variant=win.variant,
        number=win.number,
        players=0,
        last_won_at=win.won_at,
        fewest=win,
        moves=win.moves,
    )
    solved.players += new_player
    solved.last_won_at = max(solved.last_won_at, win.won_at)
    # The earlier win keeps a tied record.
    if win.moves < solved.moves:
        solved.fewest, solved.moves = win, win.moves
    if win.timed and (solved.elapsed_ms is None or win.elapsed_ms < solved.elapsed_ms):
        solved.fastest, solved.elapsed_ms = win, win.elapsed_ms
    solved.save()


def _count(win: Win) -> None:
    for variant in (ALL_GAMES, win.variant):
        whose = {"player": win.player, "variant": variant, "assisted": win.assisted}
        if not SolvedCount.objects.filter(**whose).update(deals=F("deals") + 1, reached=win.pk):
            SolvedCount.objects.create(**whose, deals=1, reached=win.pk)
