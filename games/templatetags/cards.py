"""Markup for cards and piles. It is built here, from the engine's own words, because a template for each
card would cost more than all the rest of a move."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.safestring import SafeString

from games.engine import Card, Kind, Pile, Rules, Suit
from games.engine.options import counted
from games.play.table import Grip, Layout, PileView

register = template.Library()

LARGEST_COUNT = 24  # of the classes n0, n1 ... in cards.css
AREAS = {
    "holding": (Kind.STOCK, Kind.WASTE, Kind.CELL),
    "homes": (Kind.FOUNDATION,),
    "columns": (Kind.COLUMN,),
}


@register.filter
def card(shown: Card) -> SafeString:
    """A face-up card outside any pile, in an element of class `hand`."""
    return SafeString(_face(shown))


@register.simple_tag
def backs(count: int) -> SafeString:
    return SafeString(_back() * count)


@register.simple_tag
def felt(layout: Layout, rules: Rules, picked: Pile | None = None) -> SafeString:
    """Every pile. `picked` is the pile chosen as a source by a player without JavaScript."""
    held = next((view for view in layout.piles if view.pile == picked and view.grips), None)
    holding, homes, column_area = (
        f'<div class="{area}">'
        + "".join([_pile(view, layout, held) for view in layout.piles if view.pile.kind in kinds])
        + "</div>"
        for area, kinds in AREAS.items()
    )
    columns = len(rules.depths)
    longest = max(len(view.faces) + view.backs // 3 for view in layout.piles[-columns:])
    fan = " fanned" if rules.draw > 1 else ""
    # The policy forbids style attributes, so each count that sizes the cards is a class on a wrapper.
    return SafeString(
        f'<div class="felt n{columns}"><div class="reach n{min(longest, LARGEST_COUNT)}">'
        f'<div class="layout n{len(rules.piles) - columns}{fan}">'
        f'<div class="top">{holding}{homes}</div>{column_area}</div></div></div>'
    )


def _pile(view: PileView, layout: Layout, held: PileView | None) -> str:
    cards = [_back()] * view.backs
    for depth, shown in zip(range(len(view.faces) - 1, -1, -1), view.faces, strict=True):
        needed = shown in layout.needed and view.pile.kind is not Kind.FOUNDATION
        grip = _grip(view.grips[depth]) if depth < len(view.grips) else ""
        cards.append(_face(shown, grip + " data-needed" * needed) if grip or needed else _plain_face(shown))
    name, label = _names(view.pile)
    count = f' data-count="{view.size}"' if view.pile.kind is Kind.STOCK else ""
    return (
        f'<div class="pile {view.pile.kind}" data-pile="{name}"{count} role="group" aria-label="{label}">'
        f"{_spot(view, layout, held)}{''.join(cards)}</div>"
    )


def _spot(view: PileView, layout: Layout, held: PileView | None) -> str:
    """The pile's place on the felt, and the button that stands for the whole pile."""
    pile, (name, label) = view.pile, _names(view.pile)
    mark = ""
    if pile.kind is Kind.FOUNDATION:
        mark = _picture(f"suit-{Suit(pile.slot % 4).letter}")
    elif pile.kind is Kind.STOCK and layout.can_turn:
        mark = _picture("redeal")
    if not layout.playable:
        return f'<span class="spot">{mark}</span>'
    if pile.kind is Kind.STOCK:
        does = 'form="act" name="move" value="sw"'
    elif not held:
        does = f'form="pick" name="pick" value="{name}"'
    elif held is view:
        does = 'form="pick" aria-pressed="true"'
    else:
        sizes = [size for size, grip in enumerate(held.grips, 1) if pile in grip.targets]
        run = f'v{max(sizes):x}" data-legal="' if sizes else ""
        does = f'form="act" name="move" value="{held.pile.name}{name}{run}"'
    contents = counted(view.size, "card") if view.size else "empty"
    if view.faces:
        contents = view.faces[-1].name + (f" on top of {contents}" if view.size > 1 else "")
    return f'<button class="spot" {does} aria-label="{label}: {contents}">{mark}</button>'


def _grip(grip: Grip) -> str:
    tap = f' data-tap="{_names(grip.best)[0]}"' if grip.best else ""
    return f' data-to="{" ".join([_names(target)[0] for target in grip.targets])}"{tap}'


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
def _names(pile: Pile) -> tuple[str, str]:
    return pile.name, pile.label.removeprefix("the ").capitalize()
