"""The stock and the waste, as one row of cards from which some have been taken."""

from ...search.compiling import count, highest, inlined, lowest, signed
from .state import GeneralSearch, Node

# Each word of a state's talon holds this many indexes.
WORD = 52


@inlined
def card_at(search: GeneralSearch, index: int) -> int:
    return signed(search.layout.cards[search.layout.placed + index])


@inlined
def _first(word: int, indexes: int) -> int:
    return word & (1 << min(max(indexes, 0), WORD)) - 1


@inlined
def fill(search: GeneralSearch, node: Node) -> None:
    node.talon[0], node.talon[1] = _first(-1, search.layout.talon), _first(-1, search.layout.talon - WORD)


@inlined
def count_before(node: Node, index: int) -> int:
    return count(_first(node.talon[0], index)) + count(_first(node.talon[1], index - WORD))


@inlined
def last_before(node: Node, index: int) -> int:
    high = _first(node.talon[1], index - WORD)
    return WORD + highest(high) if high else highest(_first(node.talon[0], index))


@inlined
def next_from(search: GeneralSearch, node: Node, index: int) -> int:
    """The first index left, from this one on; past the end if there is none."""
    low = node.talon[0] ^ _first(node.talon[0], index)
    high = node.talon[1] ^ _first(node.talon[1], index - WORD)
    return lowest(low) if low else min(WORD + lowest(high), search.layout.talon)


@inlined
def remove(node: Node, index: int) -> None:
    word = signed(index >= WORD)
    node.talon[word] ^= 1 << index - WORD * word
