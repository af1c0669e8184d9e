"""Recording a win, at a cost that does not grow with the leaderboard."""

import logging

from django.db.models import F

from games.deals import policy
from games.engine import IllegalMove
from games.formats import FormatError
from games.formats.notation import walk
from games.models import Daily, Deal, Game, Player, SolvedCount, SolvedDeal, Win

from .summaries import ALL_GAMES, choose_entries, is_hidden, lock, opened_by, take_records

# Nobody keeps up this pace, on average, through a whole game.
FASTEST_MOVE_MS = 150

logger = logging.getLogger(__name__)


def record_win(game: Game) -> None:
    """List a game that has just been won. Call it once, in the transaction that wrote the last move."""
    if not game.is_ranked:
        return
    if not _replays_to_a_win(game):
        logger.error("Game %s is not listed: its log does not replay to its win.", game.pk)
        return
    # Signing in may have given the game to an account since it was read.
    player = Player.objects.get(games=game)
    lock(Player, [player.pk])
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
        daily=None
        if game.options
        else Daily.objects.filter(deal=game.deal, day=game.played_at.date()).first(),
        moves=game.moves,
        elapsed_ms=game.elapsed_ms,
        # The clock starts with the first move, and automatic moves take no time.
        timed=game.elapsed_ms >= FASTEST_MOVE_MS * (game.ply - 1),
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
    return len(steps) == game.moves and steps[-1][1].is_won


def _summarise(win: Win, new_player: bool) -> None:
    found = SolvedDeal.objects.filter(deal=win.deal, options=win.options, assisted=win.assisted).first()
    solved = found or opened_by(win, win.deal.variant, win.deal.number)
    solved.players += new_player
    take_records(solved, win)
    solved.save()


def _count(win: Win) -> None:
    for variant in (ALL_GAMES, win.deal.variant):
        whose = {"player": win.player, "variant": variant, "assisted": win.assisted}
        if not SolvedCount.objects.filter(**whose).update(deals=F("deals") + 1, reached=win.pk):
            SolvedCount.objects.create(**whose, deals=1, reached=win.pk)
