"""Markup for cards and piles. It is built here, from the engine's own words, because a template for each
card would cost more than all the rest of a move."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from django import template
from django.templatetags.static import static
from django.utils.safestring import SafeString

from games.engine import HOME, TURN, Card, Kind, Pile, Rules, Suit
from games.engine.layout import Area, Spot
from games.engine.options import counted
from games.engine.text import move_text
from games.play.table import BoardView, Destinations, PileView

register = template.Library()

LARGEST_COUNT = 40  # of the classes n0, n1 ... in counts.css
CAPTIONS = {
    Kind.STOCK: "Stock",
    Kind.WASTE: "Waste",
    Kind.CELL: "Free cells",
    Kind.RESERVE: "Reserve",
    Kind.FOUNDATION: "Home",
    Kind.COLUMN: "Columns",
    Kind.PLACE: "Cards to clear",
}


@register.filter
def card(shown: Card) -> SafeString:
    """A face-up card outside any pile, in an element of class `hand`."""
    return SafeString(_face(shown))


@register.simple_tag
def backs(count: int) -> SafeString:
    return SafeString(_back() * count)


@register.simple_tag
def draw_board(board: BoardView, rules: Rules, picked: Pile | None = None) -> SafeString:
    """Every pile. `picked` is the pile chosen as a source by a player without JavaScript."""
    held = picked and next((v for v in board.piles if v.spot.pile == picked and v.destinations), None)
    areas: dict[str, list[str]] = {area: [] for area in Area}
    longest, kind = 0, None
    for view in board.piles:
        within = _within_runs(view.faces, rules) if rules.layout.dims_blocked else ()
        areas[view.spot.area].append(_pile(view, board, rules, held, within, view.spot.pile.kind is not kind))
        kind = view.spot.pile.kind
        if view.spot.area is Area.COLUMNS:
            longest = max(longest, len(view.faces) - len(within) // 2 + view.backs // 3)
    across, rows, kinds = _frame(rules)
    main = Area.PATTERN if rows else Area.COLUMNS
    # The policy forbids style attributes, so each count that sizes the cards is a class on a wrapper.
    return SafeString(
        f'<div class="surface n{across}"><div class="reach n{min(rows or longest, LARGEST_COUNT)}">'
        f'<div class="layout n{len(board.piles) - len(areas[main])}{kinds}"><div class="top">'
        f'<div class="holding">{"".join(areas[Area.HOLDING])}</div>'
        f'<div class="homes">{"".join(areas[Area.HOMES])}</div></div>'
        f'<div class="{main}">{"".join(areas[main])}</div></div></div></div>'
    )


def _frame(rules: Rules) -> tuple[int, int, str]:
    """How many cards wide the table is, the rows of any pattern, and the classes that style it."""
    layout = rules.layout
    if layout.spots[-1].area is Area.PATTERN:
        return max(spot.x for spot in layout.spots) // 2 + 1, layout.spots[-1].y + 1, " patterned"
    return (
        len(rules.piles_of[Kind.COLUMN]),
        0,
        " dimming" if layout.dims_blocked else " fanned" if rules.draw > 1 else "",
    )


def _within_runs(cards: tuple[Card, ...], rules: Rules) -> list[int]:
    """The cards between two others of their run. A long column squeezes them first."""
    links = rules.columns.links.table(rules.ranks) if rules.columns else rules.builds
    linked = [card in links[onto] for onto, card in pairwise(cards)]
    return [index for index, (below, above) in enumerate(pairwise(linked), 1) if below and above]


def _pile(
    view: PileView,
    board: BoardView,
    rules: Rules,
    held: PileView | None,
    within: Sequence[int],
    is_first: bool,
) -> str:
    spot, size, backs, faces, destinations = view
    cards = list(map(_plain_face, faces))
    is_home = spot.area is Area.HOMES
    for index, shown in enumerate(faces):
        depth = len(faces) - 1 - index
        needed = shown in board.needed and not is_home
        if needed or depth < len(destinations) or index in within:
            marks = _destinations(rules, destinations[depth]) if depth < len(destinations) else ""
            cards[index] = _face(shown, marks + " data-needed" * needed + " data-within" * (index in within))
    count = f' data-count="{size // spot.counts_in}"' if spot.counts_in else ""
    turn = ""
    if spot.pile.kind is Kind.STOCK and spot.pile in rules.sources:
        # A click on this stock picks its card, so turning needs a button of its own.
        turn = _turn_button(rules) if board.playable else '<span class="turn"></span>'
    return (
        f'{_opening_tag(rules, spot, is_first)}{count} data-size="{size}">'
        f"{_spot(view, board, rules, held)}{_back() * backs}{''.join(cards)}</div>{turn}"
    )


@cache
def _opening_tag(rules: Rules, spot: Spot, is_first: bool) -> str:
    """The first pile of each kind has a caption, which a page of rules shows."""
    caption = (
        f' data-caption="{"Removed" if spot.pile == HOME else CAPTIONS[spot.pile.kind]}"' if is_first else ""
    )
    place = f" x{spot.x} y{spot.y}" if spot.area is Area.PATTERN else ""
    plays_to = f' data-plays-to="{rules.names[spot.plays_to]}"' if spot.plays_to else ""
    number = f' data-number="{spot.pile.slot + 1}"' if spot.area is Area.COLUMNS else ""
    suit = f' data-suit="{Suit(spot.suit).letter}"' if spot.suit is not None else ""
    return (
        f'<div class="pile {spot.pile.kind}{place}" data-pile="{rules.names[spot.pile]}"{plays_to}'
        f'{number}{suit}{caption} role="group" aria-label="{rules.label(spot.pile)}"'
    )


def _turn_button(rules: Rules) -> str:
    return (
        f'<button class="turn" form="act" name="move" value="{move_text(TURN, rules.empty)}" '
        f'aria-label="Turn the stock">{_picture("redeal")}</button>'
    )


def _spot(view: PileView, board: BoardView, rules: Rules, held: PileView | None) -> str:
    """The pile's place on the table, and the button that stands for the whole pile."""
    pile, name, mark = view.spot.pile, rules.names[view.spot.pile], ""
    if view.spot.suit is not None:
        mark = _suit_mark(view.spot.suit)
    elif pile.kind is Kind.STOCK and board.can_turn:
        mark = _picture("redeal")
    if not board.playable or (view.spot.area is Area.PATTERN and not view.destinations):
        return f'<span class="spot">{mark}</span>'
    best = view.destinations[0] if rules.layout.one_tap and view.destinations else Destinations()
    if pile.kind is Kind.STOCK and not view.faces:
        does = f'form="act" name="move" value="{move_text(TURN, rules.empty)}"'
    elif not held:
        does = (
            _plays(rules, view, best.targets[0], 1)
            if best.is_tapped
            else f'form="pick" name="pick" value="{name}"'
        )
    elif held is view:
        does = 'form="pick" aria-pressed="true"'
    else:
        sizes = [size for size, each in enumerate(held.destinations, 1) if pile in each.targets]
        does = _plays(rules, held, pile, max(sizes, default=1)) + " data-legal" * bool(sizes)
    contents = counted(view.size, "card") if view.size else "empty"
    if view.faces:
        contents = view.faces[-1].name + (f" on top of {contents}" if view.size > 1 else "")
    return f'<button class="spot" {does} aria-label="{rules.label(pile)}: {contents}">{mark}</button>'


def _plays(rules: Rules, source: PileView, target: Pile, size: int) -> str:
    carried = f"{source.faces[-size].code} {size} {rules.names[source.spot.pile]} {rules.names[target]}"
    return f'form="act" name="carry" value="{carried}"'


@lru_cache(maxsize=4096)
def _destinations(rules: Rules, destinations: Destinations) -> str:
    names = [rules.names[pile] for pile in destinations.targets]
    return f' data-to="{" ".join(names)}"' + (f' data-tap="{names[0]}"' if destinations.is_tapped else "")


def _face(shown: Card, marks: str = "") -> str:
    return (
        f'<div class="card" data-card="{shown.code}"{marks} role="img" aria-label="{shown.name}">'
        f"{_picture(shown.code)}</div>"
    )


_plain_face = cache(_face)


@cache
def _back() -> str:
    return f'<div class="card down" role="img" aria-label="face-down card">{_picture("back")}</div>'


@cache
def _picture(name: str) -> str:
    return f'<svg viewBox="0 0 100 140" aria-hidden="true"><use href="{static("cards.svg")}#{name}"/></svg>'


@cache
def _suit_mark(suit: int) -> str:
    return _picture(f"suit-{Suit(suit).letter}")
