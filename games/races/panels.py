"""What races and challenges add to the table."""

from typing import Any

from django.db.models import Q

from games.models import Game, Placing, Room, Win

from . import challenges, standing


def race_result(game: Game) -> dict[str, Any]:
    """For races/_result.html."""
    placing = Placing.objects.filter(game=game).select_related("room").first()
    return {"placing": placing, "room": placing and placing.room}


def challenge_result(game: Game) -> dict[str, Any]:
    """`challenge_url`, which a winner can send, and what races/_challenge_result.html needs."""
    win = Win.objects.filter(game=game, player__hidden=False).first()
    return {"challenge_url": win and challenges.link_to(win), "duel": challenges.duel_in(game)}


def rivals(game: Game) -> dict[str, Any]:
    """`rivals` names the strip above the table, if there is one. The rest is what that template needs."""
    if game.deal.opens_at and not game.is_ranked:
        return _race(game)
    if not (duel := challenges.duel_in(game)):
        return {}
    pace = challenges.pace_of(duel.rival)
    return {
        "rivals": "races/_challenge_strip.html",
        "duel": duel,
        "pace": pace,
        "theirs": max(each for each in pace if each[0] <= game.moves)[1],
        "yours": int(100 * game.position.progress),
    }


def _race(game: Game) -> dict[str, Any]:
    """The table follows its room after the race too, so that a rematch reaches it."""
    played_in = Q(deal=game.deal_id) | Q(placings__game=game.pk or 0)
    room = Room.objects.filter(played_in, racers__player=game.player).first()
    if not (room and (found := standing.of(room.key))):
        return {}
    is_latest = room.deal_id == game.deal_id and room.number == found["number"]
    is_on = is_latest and found["phase"] != "waiting"
    return {
        "rivals": "races/_race_strip.html",
        "followed": room,
        "race": room.number if is_latest else 0,
        "standing": found,
        "room": room if is_on else None,
    }
