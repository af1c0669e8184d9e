"""No route shows a hidden card to a player whom it has not marked.

Each request is made of two shuffles that differ only in their hidden cards. Both replies must name the same
cards.
"""

import re
from itertools import pairwise
from operator import eq, ne

import pytest
from django.db import transaction
from django.urls import NoReverseMatch, reverse

from games.engine import Card, lay_out, legal_moves, play, shuffled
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


def with_hidden_cards_moved(rules, cards, move):
    """Each card changes places with the next one that stays out of sight. Redeals are reversed."""

    def in_view(order):
        opening = rules.laid_out(order[:size])
        yield [opening.face_up(pile) for pile in rules.piles]
        after = play(opening, move)
        yield [after.face_up(pile) for pile in rules.piles]

    def looks_alike(index, card):
        return all(map(eq, in_view([*cards[:index], card, *cards[index + 1 :]]), seen))

    size, moved = 52 * rules.decks, list(cards)
    seen = list(in_view(cards))
    # A place is out of sight if a card of another rank could lie there unnoticed.
    others = [Card.of(card.rank % 13 + 1, card.suit) for card in cards[:size]]
    hidden = [index for index, card in enumerate(others) if looks_alike(index, card)]
    for index, other in pairwise(hidden):
        moved[index], moved[other] = moved[other], moved[index]
    return [*moved[:size], *reversed(moved[size:])]


def cards_named(send, url, fields):
    """None if the request marked the player. Nothing that it did is kept."""
    with transaction.atomic():
        text = send(url, fields).content.decode(errors="replace")
        is_marked = Assistance.objects.exists()
        # Only the coach's answers need a worker, and none is given without a mark.
        assert is_marked or not Job.objects.exclude(kind__in=("verdict", "supply")).exists()
        transaction.set_rollback(True)
    return None if is_marked else A_CARD.findall(re.sub(r'value="[^" ]{40,}"', "", text))


def first_move(opening):
    """A turn of the stock if it can be, but no redeal, which would show its order."""
    return legal_moves(opening)[0 if opening.orders else -1]


def hidden_in(position):
    piles = [position.cards(pile)[: position.hidden(pile)] for pile in position.rules.piles]
    return [hidden for hidden in (*piles, *position.orders) if len(set(hidden)) > 3]


HIDING = [rules for rules in GAMES.values() if rules.hides_cards]
FIRST_WITH = {type(part): rules for rules in reversed(HIDING) for part in rules.parts if part.hides_cards()}
# Every game is asked for its table, and one game of each part that hides cards is asked every route.
CASES = [
    *(pytest.param(rules, False, False, id=rules.key) for rules in HIDING),
    *(
        pytest.param(rules, True, is_over, id=f"{rules.key}, {state}", marks=pytest.mark.slow)
        for rules in dict.fromkeys(FIRST_WITH.values())
        for is_over, state in ((False, "in play"), (True, "given up"))
    ),
]


@pytest.mark.parametrize(("rules", "is_thorough", "is_over"), CASES)
def test_no_reply_depends_on_a_hidden_card(coach, rules, is_thorough, is_over):  # noqa: F811
    cards = shuffled(1, rules.decks, rules.shuffles)
    move = first_move(lay_out(rules, cards))
    other = with_hidden_cards_moved(rules, cards, move)
    positions = [play(lay_out(rules, order), move) for order in (cards, other)]
    assert positions[0] != positions[1]
    assert all(map(ne, *map(hidden_in, positions)))
    deal = Deal.objects.create(variant=rules.key, source="shuffle", slug=TOKEN, cards=pack_cards(cards))
    seat = Seat(deal.url(), autoplay=False).play(f"{move} give-up" if is_over else str(move))
    get, post, key = seat.client.get, seat.client.post, seat.game.key
    requests = [(get, reverse("game", args=[key]), {})]
    if is_thorough:
        urls = sorted(addresses(seat.game))
        requests += [(get, url, fields) for url in urls for fields in ({}, {"download": "board"})]
        requests += [(post, url, fields) for url in urls if TOKEN in url or key in url for fields in POSTS]
    replies = []
    for order, position in zip((cards, other), positions, strict=True):
        Deal.objects.filter(pk=deal.pk).update(cards=pack_cards(order))
        for model in (Game, Job, PlayedMove):
            model.objects.update(snapshot=pack(position))
        replies.append([cards_named(*request) for request in requests])
    assert [request[1:] for request, one, two in zip(requests, *replies, strict=True) if one != two] == []
    assert any(replies[0])
    assert None in replies[0] or not is_thorough
