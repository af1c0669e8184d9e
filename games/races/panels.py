"""What races and challenges add to the table."""

from typing import Any

from games.models import Game, Room, Win

from . import challenges, standing


def race_result(game: Game) -> dict[str, Any]:
    """For races/_result.html."""
    return {"room": Room.objects.filter(deal=game.deal_id).first()}


def challenge_result(game: Game) -> dict[str, Any]:
    """`challenge_url`, which a winner can send, and what races/_challenge_result.html needs."""
    context: dict[str, Any] = {}
    if win := Win.objects.filter(game=game, player__hidden=False).first():
        context["challenge_url"] = challenges.link_to(win)
    if against := challenges.taken_in(game):
        context |= {"against": against, "against_url": challenges.link_to(against)}
        context["has_beaten"] = challenges.merit(win) < challenges.merit(against)
    return context


def rivals(game: Game) -> dict[str, Any]:
    """For races/_rivals.html."""
    if game.mode == Game.Mode.RACE:
        room = Room.objects.filter(deal=game.deal_id, is_racing=True).first()
        return {"room": room, "standing": room and standing.of(room.key)}
    if not (game.is_ranked and (against := challenges.taken_in(game))):
        return {}
    pace = challenges.pace_of(against)
    theirs = max(each for each in pace if each[0] <= game.moves)[1]
    return {
        "against": against,
        "pace": pace,
        "theirs": theirs,
        "yours": int(100 * game.rules.progress(game.position)),
    }
