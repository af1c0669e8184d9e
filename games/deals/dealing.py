"""Searched deals by their addresses. A deal has no row until `stored` is called, which only a POST does."""

import secrets
from collections.abc import Callable, Sequence

from django.utils.crypto import salted_hmac

from games.engine import Card, Position, Rules, shuffled
from games.engine.cards import DECK
from games.formats.snapshot import pack, pack_cards
from games.models import Deal

# Random deals come from the first million, so that players meet on the same ones.
RANDOM_NUMBERS = 1_000_000
TOKEN_LENGTH = 20


def random_number() -> int:
    return 1 + secrets.randbelow(RANDOM_NUMBERS)


def random_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2 - 2) + key_mark()


def key_mark() -> str:
    """How the tokens made under the present secret key end. Under another key they stand for other cards."""
    return _sign("key mark")[:4]


def numbered(rules: Rules, number: int) -> Deal:
    """Raises BadDealNumber."""
    cards = shuffled(number, rules.decks, rules.shuffles)
    return _found(rules, Deal.Source.NUMBER, str(number), lambda: cards, number)


def secret_shuffle(rules: Rules, token: str) -> Deal:
    """A full shuffle that only the holder of the site's secret key can work out from its token."""

    def cards() -> list[Card]:
        size = 52 * rules.decks
        places = range(size * rules.shuffles)
        order = sorted(places, key=lambda place: (place // size, _sign(f"{rules.key} {token} {place}")))
        return [DECK[place % 52] for place in order]

    return _found(rules, Deal.Source.SHUFFLE, token, cards)


def from_cards(rules: Rules, cards: Sequence[Card]) -> Deal:
    """An uploaded deck, stored, since its address cannot carry it."""
    return stored(of_cards(rules, cards))


def of_cards(rules: Rules, cards: Sequence[Card]) -> Deal:
    """As `from_cards`, but it stores nothing."""
    deal = _custom(rules, cards=pack_cards(cards))
    return custom(rules, deal.slug) or deal


def from_board(position: Position, origin: Deal | None = None) -> Deal:
    """A pasted board, or a position reached in `origin`; stored, since its address cannot carry it."""
    return stored(_custom(position.rules, board=pack(position), origin=origin and stored(origin)))


def of_board(position: Position) -> Deal:
    """As `from_board`, but it stores nothing."""
    deal = _custom(position.rules, board=pack(position))
    return custom(position.rules, deal.slug) or deal


def custom(rules: Rules, token: str) -> Deal | None:
    return Deal.objects.filter(variant=rules.key, source=Deal.Source.CUSTOM, slug=token).first()


def stored(deal: Deal) -> Deal:
    if deal.pk:
        return deal
    contents = {"number": deal.number, "cards": deal.cards, "board": deal.board, "origin": deal.origin}
    return Deal.objects.get_or_create(contents, variant=deal.variant, source=deal.source, slug=deal.slug)[0]


def _found(
    rules: Rules, source: str, slug: str, cards: Callable[[], Sequence[Card]], number: int | None = None
) -> Deal:
    address = {"variant": rules.key, "source": source, "slug": slug}
    return Deal.objects.filter(**address).first() or Deal(**address, number=number, cards=pack_cards(cards()))


def _custom(rules: Rules, cards: str = "", board: str = "", origin: Deal | None = None) -> Deal:
    slug = _sign(f"{rules.key} {cards} {board}" + (f" from {origin.pk}" if origin else ""))[:TOKEN_LENGTH]
    contents = {"cards": cards, "board": board, "origin": origin}
    return Deal(variant=rules.key, source=Deal.Source.CUSTOM, slug=slug, **contents)


def _sign(text: str) -> str:
    return salted_hmac("cardsite.deal", text, algorithm="sha256").hexdigest()
