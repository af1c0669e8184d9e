"""Markup for cards and piles, from the layout alone. It is built here because a template for each card would
cost more than all the rest of a move. docs/architecture.md lists the attributes that scripts read."""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engine import HOME, TURN, Card, Pile, Rules, Suit
from games.engine.cards import DECK
from games.engine.layout import Area, Spot
from games.engine.text import move_text
from games.formats.typed import typed
from games.play import stylesheet
from games.play.seating import has_turn_button, needs_of
from games.play.table import BoardView, Destinations, PileView

from .pages import data_attributes

register = template.Library()

LONG_COLUMN = 10


@register.simple_tag
@cache
def tables_stylesheet(name: str) -> str:
    return reverse("tables-stylesheet", query={"for": name, "v": stylesheet.version(name)})


@register.filter
def card(shown: Card) -> SafeString:
    """A face-up card outside any pile, in an element of class `hand`."""
    return SafeString(_deck(get_language()).faces[shown])


@register.simple_tag
def backs(count: int) -> SafeString:
    return SafeString(_deck(get_language()).back * count)


@register.simple_tag
def draw_board(board: BoardView, rules: Rules, picked: Pile | None = None) -> SafeString:
    """Every pile. `picked` is the pile chosen as a source by a player without JavaScript."""
    return SafeString(_drawing(rules, get_language()).board(board, picked))


@cache
def _picture(name: str) -> str:
    return f'<svg viewBox="0 0 100 140" aria-hidden="true"><use href="{static("cards.svg")}#{name}"/></svg>'


class _Deck(NamedTuple):
    labels: list[str]
    ends: list[str]  # all of a face that follows its marks
    faces: list[str]
    back: str


@cache
def _deck(_language: str | None) -> _Deck:
    labels = [escape(str(each.label)) for each in DECK]
    ends = [f' role="img" aria-label="{labels[each]}">{_picture(each.code)}</div>' for each in DECK]
    faces = [f'<div class="card" data-card="{each.code}"{ends[each]}' for each in DECK]
    down = escape(_("face-down card"))
    back = f'<div class="card down" role="img" aria-label="{down}">{_picture("back")}</div>'
    return _Deck(labels, ends, faces, back)


def _within_runs(cards: Sequence[Card]) -> list[int]:
    """The cards that lie between their two neighbours in suit. A long column squeezes them first."""
    return [
        at for at in range(1, len(cards) - 1) if cards[at - 1] - cards[at] == 4 == cards[at] - cards[at + 1]
    ]


def _rank(shown: Card) -> str:
    return shown.code[0].replace("T", "10")


class _Drawing:
    """One game's table in one language. What no move changes is written once."""

    def __init__(self, rules: Rules, language: str | None) -> None:
        layout, needs, text = rules.layout, needs_of(rules), typed(rules)
        self.rules, self.deck, self.names = rules, _deck(language), rules.names
        self.turn_text = move_text(TURN, rules.empty)
        self.turn = f'form="act" name="move" value="{self.turn_text}"'
        self.has_turn_button = any(has_turn_button(rules, spot) for spot in layout.spots)
        self.tags = {spot.pile: self._opening_tag(spot) for spot in layout.spots}
        self.classes = " overlapping" * needs.overlaps
        self.areas = {
            area: f'<div class="{area}{" marked" * (area in needs.marked)}">'
            for area in dict.fromkeys(spot.area for spot in layout.spots)
        }
        facts: dict[str, str | int] = {
            "one_tap": layout.one_tap,
            "pairs_go_to": bool(layout.pairs_go_to) and self.names[HOME],
            "move_text": text.pattern,
            "move_keys": text.begins,
        }
        self.surface = f'<div class="surface {stylesheet.plan_class(needs)}"{data_attributes(facts)}>'
        self.described = lru_cache(2048)(self._described)
        self.marks = lru_cache(512)(self._marks)

    def _opening_tag(self, spot: Spot) -> str:
        rules, pile = self.rules, spot.pile
        group = rules.group_of[pile.kind]
        is_placed, is_first = (
            spot.area is Area.PATTERN,
            pile == next(p for p in rules.piles if p.kind is pile.kind),
        )
        facts: dict[str, str | int] = {
            "pile": self.names[pile],
            "spread": "down" if spot.area is Area.COLUMNS else spot.is_fanned and "across",
            "turns": pile == TURN.source and self.turn_text,
            "plays_to": bool(spot.plays_to) and self.names[spot.plays_to or pile],
            "alias": spot.area is Area.HOMES and group.is_target() and self.names[HOME],
            "suit": spot.suit is not None and Suit(spot.suit).letter,
            "parks": spot.parks,
            "vanishes": is_placed and not group.is_target(),
            "row": is_placed and spot.y + 1,
            "mark": spot.mark or False,
            # A page of rules names each kind of pile.
            "caption": is_first and str(group.heading),
        }
        place, label = f" x{spot.x} y{spot.y}" * is_placed, escape(str(rules.label(pile)))
        return f'<div class="pile{place}"{data_attributes(facts)} role="group" aria-label="{label}"'

    def board(self, board: BoardView, picked: Pile | None) -> str:
        held = (
            next((v for v in board.piles if v.spot.pile == picked and v.destinations), None)
            if picked
            else None
        )
        areas, lengths = {area: [tag] for area, tag in self.areas.items()}, [1, 1]
        for view in board.piles:
            within: Sequence[int] = ()
            if view.spot.area is Area.COLUMNS:
                within = _within_runs(view.faces) if view.size > LONG_COLUMN else ()
                lengths.append(len(view.faces) - len(within) // 2 + (view.backs + 2) // 3)
            areas[view.spot.area].append(self._pile(view, board, held, within))
        *_shorter, following, longest = sorted(lengths)
        dimming = " dimming" * (board.playable and self.rules.layout.dims_blocked)
        classes = f"layout longest-{longest - 1} next-{following - 1}{self.classes}{dimming}"
        piles = "</div>".join(map("".join, areas.values()))
        return f'{self.surface}<div class="{classes}">{piles}</div></div></div>'

    def _pile(self, view: PileView, board: BoardView, held: PileView | None, within: Sequence[int]) -> str:
        spot, size, backs, faces, destinations, _wants = view
        deck, needed = self.deck, () if spot.area is Area.HOMES else board.needed
        cards, first_free = [], len(faces) - len(destinations)
        for index, shown in enumerate(faces):
            marks = self.marks(destinations[first_free - 1 - index]) if index >= first_free else ""
            if shown in needed:
                marks += " data-needed"
            if index in within:
                marks += " data-within"
            cards.append(f'<div class="card" data-card="{shown.code}"{marks}{deck.ends[shown]}')
        count = f' data-count="{-(-size // spot.counts_in)}"' if spot.counts_in else ""
        turn = self._turn_button(board) if self.has_turn_button and spot.pile == TURN.source else ""
        return (
            f'{self.tags[spot.pile]}{count} data-size="{size}">'
            f"{self._spot(view, board, held)}{deck.back * backs}{''.join(cards)}</div>{turn}"
        )

    def _marks(self, destinations: Destinations) -> str:
        names = [self.names[pile] for pile in destinations.targets]
        return f' data-to="{" ".join(names)}"' + (f' data-tap="{names[0]}"' if destinations.is_tapped else "")

    def _turn_button(self, board: BoardView) -> str:
        if not board.playable:
            return '<span class="turn"></span>'
        label = escape(_("Turn the stock"))
        return f'<button class="turn" {self.turn} aria-label="{label}">{_picture("redeal")}</button>'

    def _spot(self, view: PileView, board: BoardView, held: PileView | None) -> str:
        """The pile's place on the table, and the button that stands for the whole pile."""
        spot, pile = view.spot, view.spot.pile
        turns = pile == TURN.source
        top = view.faces[-1] if view.faces else None
        label, inside = self.described(pile, view.size, top, view.wants, turns and board.can_turn)
        # A covered card, or the place that it has left, cannot be pressed.
        if not board.playable or (spot.area is Area.PATTERN and not (view.destinations or spot.shows_wants)):
            return f'<span class="spot">{inside}</span>'
        if turns and not top:
            does = self.turn
        elif held is view:
            does = 'form="pick" aria-pressed="true"'
        elif held:
            sizes = [size for size, each in enumerate(held.destinations, 1) if pile in each.targets]
            does = self._plays(held, pile, max(sizes, default=1)) + " data-legal" * bool(sizes)
        elif view.destinations and view.destinations[0].is_tapped and self.rules.layout.one_tap:
            does = self._plays(view, view.destinations[0].targets[0], 1)
        else:
            does = f'form="pick" name="pick" value="{self.names[pile]}"'
        return f'<button class="spot" {does} aria-label="{label}">{inside}</button>'

    def _plays(self, source: PileView, target: Pile, size: int) -> str:
        carried = f"{source.faces[-size].code} {size} {self.names[source.spot.pile]} {self.names[target]}"
        return f'form="act" name="carry" value="{carried}"'

    def _described(
        self, pile: Pile, size: int, top: Card | None, wants: Sequence[Card], can_turn: bool
    ) -> tuple[str, str]:
        """A spot's name for a screen reader, and what is drawn on it."""
        spot = self.rules.spot_of[pile]
        if top and size > 1:
            words = ngettext(
                # Translators: for a screen reader. {name} is a pile's label; the count includes the top card.
                "{name}: {top} on top of {count} card",
                "{name}: {top} on top of {count} cards",
                size,
            )
        elif top:
            words = _("{name}: {top}")
        elif size:
            words = ngettext("{name}: {count} card", "{name}: {count} cards", size)
        else:
            words = "{name}" if spot.button else _("{name}: empty")
        label = words.format(name=self.rules.label(pile), top=top and top.label, count=size)
        inside = _picture(f"suit-{Suit(spot.suit).letter}") if spot.suit is not None else ""
        if can_turn and not size:
            inside = _picture("redeal")
        if spot.button and (size or can_turn or not spot.counts_in):
            inside += f'<span class="action{" off" * (not can_turn)}">{escape(str(spot.button))}</span>'
            label = _("{action}. {name}").format(action=spot.button, name=label) if spot.counts_in else label
        # On a pile of one suit, the next card is plain once there is a first.
        if wants and not (size and spot.suit is not None):
            is_one, rank = len(wants) == 1, _rank(wants[0])
            suit = _picture(f"suit-{wants[0].suit.letter}") if is_one and spot.suit is None else ""
            shown = escape(_("Next: {rank}").format(rank=rank)) if size else rank
            inside += f'<span class="wants">{shown}{suit}</span>'
            words = _("{name}. Next: {wanted}") if is_one else _("{name}. Next: any {rank}")
            label = words.format(name=label, wanted=wants[0].label, rank=rank)
        return escape(label), inside


_drawing = lru_cache(64)(_Drawing)
