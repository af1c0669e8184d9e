"""A line of play with its variations, as text that an address can hold.

Positions are numbered in the order of the text, from 0 for the deal. Each move follows the one before it, but
`~12` goes back to position 12 first, and `~12:par` also names the line that begins there.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils.translation import gettext as _

from games.coach.lines import counterpart
from games.engine import Move, Position
from games.engine.moves import make, shape
from games.engine.position import Step
from games.engine.text import move_text
from games.formats import FormatError
from games.formats.notation import walk

MOST_MOVES, MOST_VARIATIONS = 30_000, 200
_BRANCH = re.compile(r"~([0-9]{1,6})(?::([a-z]+))?")
_PIECE = 100


@dataclass(eq=False, slots=True)
class Node:
    """A position, and the move that led to it."""

    number: int
    position: Position
    step: Step | None = None
    text: str = ""
    parent: "Node | None" = None
    name: str = ""  # of the line that begins with this move
    depth: int = 0
    stock_seen: bool = False
    children: list["Node"] = field(default_factory=list)  # the line goes on with the first

    def path(self) -> list["Node"]:
        """From the deal to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def onward(self) -> Iterator["Node"]:
        """From here to the end of its line."""
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])

    @property
    def end(self) -> "Node":
        return [*self.onward()][-1]

    @property
    def branch(self) -> "Node | None":
        """The first move of the variation that it is in."""
        turns = (
            node for node in reversed(self.path()) if node.parent and node.parent.children[0] is not node
        )
        return next(turns, None)

    def child(self, text: str) -> "Node | None":
        return next((child for child in self.children if child.text == text), None)


@lru_cache(256)
def _walk(text: str, position: Position) -> list[tuple[Step, str]]:
    """Kept in pieces, so that a step along a line does not play the line again."""
    return [(step, move_text(step.move, step.before)) for step in walk(text, position)]


class Tree:
    def __init__(self, opening: Position, given: str = "") -> None:
        """`given` is what the page supplies, such as a game's moves. Its address holds only the rest."""
        self.root = Node(0, opening, stock_seen=not opening.stock)
        self.nodes, self._variations = [self.root], 0
        self.read(given)
        self.given = len(self.nodes)

    def read(self, text: str) -> None:
        """Raises FormatError or IllegalMove."""
        first, *rest = _BRANCH.split(text)
        self.play(self.nodes[-1], first)
        for number, name, moves in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if int(number) >= len(self.nodes):
                raise FormatError(_("A variation begins at a move that is not there."))
            self.play(self.nodes[int(number)], moves, name or "")

    def play(self, node: Node, text: str, name: str = "") -> Node:
        """Add a line, and return its end. The first of its moves that is new takes the name."""
        words, size = text.split(), len(self.nodes)
        for start in range(0, len(words), _PIECE):
            for step, written in _walk(" ".join(words[start : start + _PIECE]), node.position):
                node = node.child(written) or self._add(node, step, written)
        if len(self.nodes) > size:
            self.nodes[size].name = name
        return node

    def _add(self, parent: Node, step: Step, text: str) -> Node:
        self._variations += bool(parent.children)
        if len(self.nodes) > MOST_MOVES or self._variations > MOST_VARIATIONS:
            words = _("The board holds up to {moves:,} moves, in {variations} variations.")
            raise FormatError(words.format(moves=MOST_MOVES, variations=MOST_VARIATIONS))
        seen = parent.stock_seen or not step.after.stock
        node = Node(len(self.nodes), step.after, step, text, parent, "", parent.depth + 1, seen)
        parent.children.append(node)
        self.nodes.append(node)
        return node

    def compare(self, node: Node, text: str, name: str) -> Node:
        """Add a line from the deal where it parts from the one through `node`, and return that place.

        Which free cell or space a card went to makes no difference.
        """
        own, steps = node.end.path(), walk(text, self.root.position)
        pairs = zip(own[1:], steps, strict=False)
        shared = next(
            (at for at, (mine, step) in enumerate(pairs) if shape(mine.position) != shape(step.after)),
            min(len(own) - 1, len(steps)),
        )
        position, words = own[shared].position, []
        for model, (source, target, size), *_rest in steps[shared:]:
            source = counterpart(source, model, position)
            move = Move(source, counterpart(target, model, position, but=source), size)
            words.append(move_text(move, position))
            position = make(position, move).after
        self.play(own[shared], " ".join(words), name)
        return own[shared]

    def remove(self, first: Node) -> None:
        """Take out a move and all that follows it."""
        assert first.parent
        first.parent.children.remove(first)
        gone = {first}
        for node in self.nodes:
            gone.update(node.children if node in gone else ())
        self.nodes = [node for node in self.nodes if node not in gone]
        for number, node in enumerate(self.nodes):
            node.number = number

    def text(self, *, whole: bool = False) -> str:
        return " ".join(_words(self.nodes[1 if whole else self.given :]))


def _words(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        assert node.parent
        if node.name or node.parent.number != node.number - 1:
            yield f"~{node.parent.number}" + (node.name and f":{node.name}")
        yield node.text
