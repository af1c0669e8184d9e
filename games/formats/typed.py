"""Move text as the table's script reads it, so that a typed move can be shown before the server answers."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.engine import HOME, TURN, Rules
from games.engine.layout import Area
from games.engine.text import move_text
from games.engine.words import Message, _

_CARD = "(?:10|[2-9atjqk])[cdhs]"


class Typed(NamedTuple):
    # A whole move in lower case, as a JavaScript expression. It names a `source` pile or a `card`; then
    # perhaps a `target` pile or a `partner` card; then perhaps a `count` or a `row`.
    pattern: str
    begins: str  # the keys with which a move can begin
    examples: tuple[tuple[str, Message], ...]
    turn: Message | None  # what pressing the stock does


@cache
def typed(rules: Rules) -> Typed:
    spots, names, stock = rules.layout.spots, rules.names, rules.spot_of.get(TURN.source)
    turn_key, turn = (
        move_text(TURN, rules.empty)[0] * bool(stock),
        stock and (stock.button or _("Turn the stock")),
    )
    if spots[-1].area is Area.PATTERN:
        rest = rf"\+?(?<partner>{_CARD})" if rules.layout.pairs_go_to else "@(?<row>[0-9])"
        return Typed(
            f"(?<card>{_CARD})(?:{rest})?", f"123456789ajqk{turn_key}", tuple(_by_cards(rules)), turn
        )
    sources = [names[spot.pile] for spot in spots if spot.pile != HOME]
    # A pile that is kept for a suit needs no name, since the card says which is meant.
    targets = [names[spot.pile] for spot in spots if spot.suit is None] + [names[HOME]] * bool(rules.home)
    piles = f"(?<source>{_any(sources)}){'-' * rules.numbers_piles}(?<target>{_any(targets)})"
    begins = "".join(sorted({names[pile][0] for pile in rules.sources})) + turn_key
    return Typed(f"{piles}(?:v(?<count>[1-9a-f][0-9a-f]?))?", begins, tuple(_by_piles(rules)), turn)


def _any(names: list[str]) -> str:
    return "|".join(sorted(dict.fromkeys(names), key=len, reverse=True))


def _by_cards(rules: Rules) -> Iterator[tuple[str, Message]]:
    if rules.layout.pairs_go_to:
        yield "qh+as", _("Type the two cards of a pair, with 10 for a ten")
    else:
        yield "7h", _("Type a card to play it, with 10 for a ten")
    if rules.tableau.is_target():
        yield "2h@3", _("Say which row, where a card fits more than one")


def _by_piles(rules: Rules) -> Iterator[tuple[str, Message]]:
    """From a column to each group that takes cards, and from each other group that gives them."""
    first, last = (rules.piles_of[rules.tableau.kind][end] for end in (0, -1))
    moves = [(last, piles[0]) for group in rules.takers if (piles := rules.piles_of[group.kind])]
    moves += {pile.kind: (pile, first) for pile in rules.sources if pile.kind is not last.kind}.values()
    words = _("Move a card from {source} to {target}")
    for source, pile in moves:
        target = pile if rules.spot_of[pile].suit is None else HOME
        if rules.spot_of[source].suit is None and rules.group_of[pile.kind].is_target():
            text = rules.names[source] + "-" * rules.numbers_piles + rules.names[target]
            yield text, words.given(source=rules.phrase(source), target=rules.phrase(target))
    if rules.tableau.is_target():
        text = rules.names[last] + "-" * rules.numbers_piles + rules.names[first]
        yield f"{text}v3", _("Say how many cards, where there is a choice: here, 3")
