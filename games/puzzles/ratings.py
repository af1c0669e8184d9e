"""Players and puzzles, rated against each other by OpenSkill. Only a first try counts."""

from django.db import transaction
from django.db.models import QuerySet
from openskill.models import PlackettLuce

from games import leaderboard
from games.deals.policy import Access
from games.models import Game, Player, Puzzle, PuzzleTry
from games.models.puzzles import Rated

MODEL = PlackettLuce()


def first_guess(moves: int) -> dict[str, float]:
    """A new puzzle's strength: one of five moves matches a newcomer."""
    return {"mu": MODEL.mu + 3 * (moves - 5), "sigma": MODEL.sigma / 2}


def tries_of(player: Player) -> QuerySet[PuzzleTry]:
    """The oldest first."""
    return PuzzleTry.objects.filter(player=player).order_by("pk") if player.pk else PuzzleTry.objects.none()


def of(player: Player) -> PuzzleTry:
    """The latest try, which holds the player's rating; or one that holds a newcomer's."""
    return tries_of(player).last() or newcomer()


def newcomer() -> PuzzleTry:
    return PuzzleTry(mu=MODEL.mu, sigma=MODEL.sigma)


def _rate(player: Rated, puzzle: Rated, solved: bool) -> list[dict[str, float]]:
    sides = [[MODEL.rating(each.mu, each.sigma)] for each in (player, puzzle)]
    return [
        {"mu": side[0].mu, "sigma": side[0].sigma}
        for side in MODEL.rate(sides, ranks=[2 - solved, 1 + solved])
    ]


def record(game: Game) -> None:
    """Call it in the transaction that ends a puzzle's game."""
    player = Player.objects.select_for_update(no_key=True).get(games=game)
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(deal=game.deal_id)
    if tries_of(player).filter(puzzle=puzzle).exists():
        return
    before, solved = of(player), game.status == Game.Status.WON
    counted = game.attempt == 1 and not Access(player, game.deal, game.rules).is_marked
    strength = {"mu": before.mu, "sigma": before.sigma}
    if counted:
        strength, puzzles = _rate(before, puzzle, solved)
        Puzzle.objects.filter(pk=puzzle.pk).update(**puzzles)
    after = PuzzleTry.objects.create(player=player, puzzle=puzzle, solved=solved, counted=counted, **strength)
    if counted:
        leaderboard.set_puzzle_rating(player, after.rating)


@transaction.atomic
def merge_players(guest: Player, account: Player) -> None:
    """The earlier try at a puzzle stands, and the rating is worked out again from them all."""
    if not tries_of(guest).exists():
        return
    firsts: dict[int, PuzzleTry] = {}
    for each in PuzzleTry.objects.filter(player__in=[guest, account]).select_related("puzzle").order_by("pk"):
        if firsts.setdefault(each.puzzle_id, each) is not each:
            each.delete()
    last = newcomer()
    for each in firsts.values():
        strength = (
            _rate(last, each.puzzle, each.solved)[0] if each.counted else {"mu": last.mu, "sigma": last.sigma}
        )
        each.player, each.mu, each.sigma, last = account, strength["mu"], strength["sigma"], each
    PuzzleTry.objects.bulk_update(firsts.values(), ["player", "mu", "sigma"], batch_size=200)
    leaderboard.set_puzzle_rating(account, last.rating)
