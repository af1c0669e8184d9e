"""No route shows a hidden card to a player whom it has not marked.

Each request is made of two shuffles that differ only in their hidden cards. Both replies must name the same
cards.
"""

import re

import pytest
from django.db import transaction
from django.urls import NoReverseMatch, reverse

from games.engine import TURN, lay_out, play, shuffled
from games.engine.catalogue import GAMES
from games.formats.snapshot import pack, pack_cards
from games.models import Assistance, Deal, Game, Job, PlayedMove
from tests.routes import routes
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

TOKEN = "0123456789abcdef0123"
A_CARD = re.compile(r"\b(?:[2-9TJQKA][CDHS]|(?:\d+|ace|jack|queen|king) of [a-z]+s)\b|[a-zA-Z]{20,}(?=[|,])")
LINES = ("sw sw sw wh", "s s 12 23 34", "sw sw 7H", "sw sw AS+QH", "12v5")
POSTS = [
    {},
    *({"moves": line, "text": line, "move": line.split()[-1], "version": 1, "at": 1} for line in LINES),
]
# These show no game, or end the visitor's own.
LEFT_OUT = {
    "sign-up",
    "sign-in",
    "sign-out",
    "ask-for-reset",
    "delete-data",
    "play",
    "new-deal",
    "daily",
    "play-daily",
    "lobby",
    "learn",
    "rules",
}


def addresses(game):
    variant, key = game.variant, game.key
    for name in routes().keys() - LEFT_OUT:
        for arguments in ([], [key], [key, 0], [variant], [variant, TOKEN], [variant, "shuffle", TOKEN]):
            try:
                yield reverse(name, args=arguments)
            except NoReverseMatch:
                continue


def with_hidden_cards_moved(rules, cards):
    """Each card changes places with the next one that stays out of sight through one turn of the stock."""

    def in_view(order):
        opening = lay_out(rules, order)
        return [p.face_up(pile) for p in (opening, play(opening, TURN)) for pile in rules.piles]

    moved, last = list(cards), None
    for index in reversed(range(len(cards))):
        trial = list(moved)
        other = len(cards) - 1 if last is None else last
        trial[index], trial[other] = trial[other], trial[index]
        if in_view(trial) == in_view(cards):
            moved, last = trial, index
    return moved


def cards_named(send, url, fields):
    """None if the request marked the player. Nothing that it did is kept."""
    with transaction.atomic():
        text = send(url, fields).content.decode(errors="replace")
        is_marked = Assistance.objects.exists()
        # Only the coach's answers need a worker, and none is given without a mark.
        assert is_marked or not Job.objects.exclude(kind="verdict").exists()
        transaction.set_rollback(True)
    return None if is_marked else A_CARD.findall(re.sub(r'value="[^" ]{40,}"', "", text))


@pytest.mark.slow
@pytest.mark.parametrize("is_over", [False, True], ids=["in play", "given up"])
@pytest.mark.parametrize(
    "rules",
    [GAMES[key] for key in ("klondike", "spider", "tripeaks", "forty-thieves")],
    ids=lambda rules: rules.key,
)
def test_no_reply_depends_on_a_hidden_card(coach, rules, is_over):  # noqa: F811
    cards = shuffled(1, rules.decks)
    other = with_hidden_cards_moved(rules, cards)
    assert sum(map(int.__ne__, cards, other)) > 15
    deal = Deal.objects.create(variant=rules.key, source="shuffle", slug=TOKEN, cards=pack_cards(cards))
    seat = Seat(deal.url(), autoplay=False).play("sw give-up" if is_over else "sw")
    requests = [
        (send, url, fields)
        for url in sorted(addresses(seat.game))
        for send, posts in ((seat.client.get, [{}, {"download": "board"}]), (seat.client.post, POSTS))
        for fields in posts
    ]
    requests = [
        each
        for each in requests
        if each[0] == seat.client.get or TOKEN in each[1] or seat.game.key in each[1]
    ]
    replies = []
    for order in (cards, other):
        Deal.objects.filter(pk=deal.pk).update(cards=pack_cards(order))
        for model in (Game, Job, PlayedMove):
            model.objects.update(snapshot=pack(play(lay_out(rules, order), TURN)))
        replies.append([cards_named(*request) for request in requests])
    assert [request[1:] for request, one, two in zip(requests, *replies, strict=True) if one != two] == []
    assert any(replies[0])
    assert None in replies[0]
