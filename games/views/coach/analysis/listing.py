"""The list of moves: a line, broken where a variation leaves it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from .tree import Node, Tree
from .verdicts import Value, label_of

# Only so many moves are listed on each side of the one shown, and so many of a variation that is not.
AROUND, GLIMPSE, DEEPEST = 150, 2, 3
NAMES = {
    "par": gettext_lazy("Par"),
    "record": gettext_lazy("The record"),
    "coach": gettext_lazy("The coach's line"),
    "other": gettext_lazy("The other win"),
}
_ROW = '<li><button form="steps" name="at" value="{}"{}><i>{}</i> <span>{}{}</span> {}</button></li>'

Notes = Callable[[Node], tuple[Value, str] | None]


class Run(NamedTuple):
    """Moves that are listed without a break."""

    level: int
    heading: str
    moves: SafeString


def heading_of(first: Node) -> str:
    """Empty unless a named line begins here."""
    if first.name not in NAMES:
        return ""
    if not (end := first.end).position.is_won:
        return str(NAMES[first.name])
    words = ngettext("{name}: {count} move", "{name}: {count} moves", end.depth)
    return words.format(name=NAMES[first.name], count=end.depth)


def parting(node: Node) -> str:
    """Where a named line leaves another."""
    if len(node.children) < 2 or not any(child.name in NAMES for child in node.children):
        return ""
    return _("The lines part here, at move {number}.").format(number=node.depth + 1)


def runs(tree: Tree, shown: Node, notes: Notes) -> Iterator[Run]:
    path = set(shown.path())

    def item(node: Node) -> tuple[object, ...]:
        assert node.step
        value, mark = notes(node) or (None, "")
        return (
            node.number,
            SafeString(' aria-current="step"' if node is shown else ' tabindex="-1"'),
            node.depth,
            label_of(node.step.before, node.step.move),
            format_html('<b data-mark="{0}">{0}</b>', mark) if mark else "",
            format_html('<small data-kind="{}" title="{}">{}</small>', value.kind, value.words, value.short)
            if value
            else "",
        )

    def run(nodes: list[Node], level: int) -> Iterator[Run]:
        if near := [node for node in nodes if abs(node.depth - shown.depth) <= AROUND]:
            yield Run(min(level, DEEPEST), heading_of(near[0]), format_html_join("", _ROW, map(item, near)))

    def line(first: Node, level: int) -> Iterator[Run]:
        nodes: list[Node] = []
        for node in first.onward():
            assert node.parent
            if level and first not in path and len(nodes) == GLIMPSE:
                break
            if node.name in NAMES:
                yield from run(nodes, level)
                nodes = []
            nodes.append(node)
            if (not level or first in path) and node.parent.children[0] is node and node.parent.children[1:]:
                yield from run(nodes, level)
                nodes = []
                for other in node.parent.children[1:]:
                    yield from line(other, level + 1)
        yield from run(nodes, level)

    return line(tree.root.children[0], 0) if tree.root.children else iter(())
