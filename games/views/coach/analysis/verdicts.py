"""What the coach has found of the moves on the board, in words."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.coach import analysis, jobs
from games.coach.advice import in_ten
from games.deals.policy import Access
from games.engine import TURN, Move, Pile, Position, narration
from games.engine.catalogue import options_key
from games.engine.layout import Area
from games.engine.moves import apply, every_move, landing, movable_run, shape
from games.engine.text import move_text
from games.formats.snapshot import pack
from games.models import Job
from games.solver import Verdict
from games.solver.odds import has_unseen

from .tree import Node

# A chance comes from samples, so a smaller difference proves nothing.
CLEARLY, BADLY = 0.2, 0.4
# The list shows values from this many of the player's latest positions.
REMEMBERED = 200
_pack = lru_cache(2048)(pack)


class Value(NamedTuple):
    """What a move is worth."""

    kind: str = "unknown"  # or "wins", "loses" or "chance"
    short: str = "…"
    words: str = ""
    chance: float | None = None
    length: int = 0

    @property
    def rank(self) -> tuple[float, int]:
        """The best sorts first."""
        return -(self.chance if self.chance is not None else 0.01), self.length


class Option(NamedTuple):
    move: Move
    text: str
    label: str
    instruction: str
    value: Value
    is_twin: bool  # it changes nothing, or an earlier one does the same in another cell or space
    place: dict[str, str | int]
    rank: int = 0  # the best has 0


def wins_in(length: int) -> Value:
    words = ngettext("wins in {count}", "wins in {count}", length).format(count=length)
    return Value("wins", str(length), words, 1, length)


def loses() -> Value:
    return Value("loses", "✕", _("loses"), 0)


def by_chance(chance: float) -> Value:
    tenths = round(10 * chance)
    return Value(
        "chance", f"{'<1' if tenths < 1 else '>9' if tenths > 9 else tenths}/10", in_ten(chance), chance
    )


def _value(facts: dict[str, Any]) -> Value:
    if facts.get("chance") is not None:
        return by_chance(facts["chance"])
    if facts.get("verdict") == Verdict.WINNABLE:
        return wins_in(facts["length"])
    return loses() if facts.get("verdict") == Verdict.IMPOSSIBLE else Value(words=_("not known yet"))


def mark(value: Value, best: Value) -> str:
    """`??` for a move that throws away a win or much of the chance, and `?` for one that is clearly worse."""
    if value.chance is None or best.chance is None:
        return ""
    lost = best.chance - value.chance
    return "??" if lost >= BADLY else "?" if lost >= CLEARLY else ""


def place_of(position: Position, move: Move) -> dict[str, str | int]:
    """Where a move begins and ends, for the script that draws it."""
    names = position.rules.names
    if move == TURN:
        return {"source": names[move.source], "size": 0}
    size = min(move.size, len(movable_run(position, move.source)))
    target = names[landing(position, move)]
    place: dict[str, str | int] = {"source": names[move.source], "size": size, "target": target}
    return place | {"onto": "↑" if move.goes_home else _onto(position, move), "pair": size < move.size}


def _face(position: Position, pile: Pile, size: int = 1) -> str:
    card = position.cards(pile)[-size]
    return card.code[0].replace("T", "10") + card.suit.symbol


def _onto(position: Position, move: Move) -> str:
    """Empty where the card can only ever go to one place."""
    rules, target = position.rules, landing(position, move)
    spot = rules.spot_of.get(target)
    if rules.pairs:
        return _face(position, target) if move.size == 2 else ""
    if not rules.tableau.is_target() and rules.spot_of[move.source].plays_to:
        return ""
    if not spot or spot.area is Area.HOMES:
        return _("home")
    return _face(position, target) if position.face_up(target) else spot.mark or _("space")


def label_of(position: Position, move: Move) -> SafeString:
    """As in 9♠→10♦, with the red suits marked."""
    return SafeString(re.sub("[♦♥]", r'<span class="red">\g<0></span>', escape(_label(position, move))))


def _label(position: Position, move: Move) -> str:
    if move == TURN:
        button = position.rules.spot_of[move.source].button
        return str(
            button or (pgettext("button: draw from the stock", "Draw") if position.stock else _("Redeal"))
        )
    is_pair, onto = bool(position.rules.pairs), _onto(position, move)
    return _face(position, move.source, 1 if is_pair else move.size) + (
        onto and ("+" if is_pair else "→") + onto
    )


class Verdicts:
    """The player's questions about one deal. Unless they look, unseen cards count for nothing."""

    def __init__(self, access: Access, *, looks: bool) -> None:
        self.access, self.looks = access, looks
        self._read()

    def _read(self) -> None:
        asked = analysis.tell(self.access).filter(options=options_key(self.access.rules))
        self._jobs = {job.snapshot: job for job in asked[:REMEMBERED]}

    def is_fair(self, node: Node) -> bool:
        return not self.looks and has_unseen(node.position, stock_seen=node.stock_seen)

    def job(self, node: Node) -> Job | None:
        job = self._jobs.get(_pack(node.position)) if self._jobs else None
        is_fair = job and self.is_fair(node)
        if not job or job.question["is_fair"] != is_fair:
            return None
        return None if is_fair and job.question["stock_seen"] != node.stock_seen else job

    def ask(self, node: Node, *, longer: bool, is_poll: bool) -> str:
        """Returns why the coach will not answer, if it will not."""
        job, is_fair = self.job(node), self.is_fair(node)
        if node.position.is_won or (job and (is_poll or not job.has_failed) and not longer):
            return ""
        # A page that is only waiting does not take the coach from the player's other tab.
        if is_poll and Job.objects.open().filter(kind="analysis", player=self.access.player).exists():
            return ""
        rounds = 1 if is_fair else len(analysis.ROUNDS) - (not longer)
        try:
            question = {"is_fair": is_fair, "stock_seen": node.stock_seen, "rounds": rounds}
            analysis.ask(self.access, node.position, job.answer if job else self._begun(node), **question)
        except jobs.Unavailable as error:
            return str(error)
        self._read()
        return ""

    def _begun(self, node: Node) -> dict[str, str]:
        """The rest of a win that is being followed, so that its count falls with each move."""
        first, _space, rest = self.winning_line(node.parent).partition(" ") if node.parent else ("", "", "")
        return {"line": rest} if first == node.text and rest and not self.is_fair(node) else {}

    def values(self, node: Node) -> dict[str, Value]:
        """By the text of the move."""
        job = self.job(node)
        values = {text: _value(facts) for text, facts in job.answer["moves"].items()} if job else {}
        # A line on the board that wins is proof too, and may be shorter than the one found.
        for child in () if self.is_fair(node) else node.children:
            if (end := child.end).position.is_won:
                shown = wins_in(end.depth - node.depth)
                values[child.text] = min(values.get(child.text, shown), shown, key=lambda each: each.rank)
        return values

    def of_move(self, node: Node) -> tuple[Value, str] | None:
        """The value and the mark of the move that led here."""
        values = self.values(node.parent) if node.parent and self.job(node.parent) else {}
        if (value := values.get(node.text)) is None or value.chance is None:
            return None
        return value, mark(value, min(values.values(), key=lambda each: each.rank))

    def options(self, node: Node) -> list[Option]:
        position, values, options, seen = node.position, self.values(node), [], {shape(node.position)}
        for move in () if position.is_won else every_move(position):
            text, outcome = move_text(move, position), shape(apply(position, move))
            words = str(narration.instruction(position, move))
            value, place = values.get(text) or _value({}), place_of(position, move)
            options.append(Option(move, text, label_of(position, move), words, value, outcome in seen, place))
            seen.add(outcome)
        order = sorted(options, key=lambda option: option.value.rank)
        return [option._replace(rank=order.index(option)) for option in options]

    def winning_line(self, node: Node) -> str:
        job = self.job(node)
        return job.line if job else ""

    def last_good(self, node: Node) -> Node | None:
        """If the game is proved lost here, the last position before it that is known to win."""
        job = self.job(node)
        is_lost = bool(job and job.is_done and set(self.values(node).values()) <= {loses()})
        for each in reversed(node.path()):
            if self.winning_line(each):
                return each if is_lost else None
            is_lost = is_lost or bool(each.parent and self.values(each.parent).get(each.text) == loses())
        return None
