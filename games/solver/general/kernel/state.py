"""What the general search keeps: a game's tables, the loaded position, piles and states.

Cards are numbered as in the engine, but with ranks counted from the base rank. A set of cards is an integer.
"""

from typing import Annotated

from ...search.compiling import inlined, portable
from ...search.loop import MAX_STATES, Queue, Tables
from ...search.structs import U8, U16, U32
from .weights import Weights

MOST_CARDS, MOST_PLACES, MOST_FOUNDATIONS, MOST_SHUFFLES = 104, 52, 8, 4
MOST_NODES, MOST_PILES, MOST_MOVES, MOST_STEPS, KINDS = 2_000_000, 1 << 20, 4096, 1024, 1 << 15
NO_CARD, UNLIMITED = 63, 255
# The cost of a state that cannot be won, or of a move that cannot be made.
LOST = 1 << 40

# How a game is played: on piles; onto one pile, in a chain; into the gaps of rows; or by taking pairs.
PILES, CHAIN, GAPS, PAIRS = range(4)
# What the stock does. An OPEN one has unlimited passes, so turning to a card and playing it is one move.
NO_STOCK, DRAW, OPEN, ROWS, GATHER, SHUFFLE = range(6)
# The groups of piles, which are also the numbers of their empty piles. An EARLY waste will be turned over.
COLUMN, CELL, RESERVE, WASTE, EARLY, GROUPS = range(6)

# A move has a source, a target and a size. The piles take the first slots, and the foundations the last.
HOME = 24
TURN, START = 0, (1 << 17) - 1


@portable
def move_of(source: int, target: int, size: int) -> int:
    return source | target << 5 | size << 10


@portable
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 31, move >> 5 & 31, move >> 10 & 127


class Game:
    """All that the search knows of the rules."""

    play: int
    ranks: int
    copies: int  # the most of any one card
    goal: int  # how many cards are left in a win
    slots: int  # not counting the waste, which comes next
    columns: int  # these come first
    group_of: Annotated[list[U8], HOME]
    space: int  # the cards that an empty column takes
    waste_only: int  # columns take no card but the waste's
    is_limited: int  # a run moves only if cells and spaces would carry it
    # For each card in a column: those that can land on it; that move with it; that lie well on it; and best.
    takes: Annotated[list[int], 52]
    links: Annotated[list[int], 52]
    fits: Annotated[list[int], 52]
    joins: Annotated[list[int], 52]
    holders: Annotated[list[int], 52]  # those that it can land on
    refill: int  # the slot that fills a space at once, or 0
    finishes: int  # whether a whole suit in order leaves its column
    spaces_double: int
    splits_wait: int  # a run need be split only to send home the card beneath
    shows_blocks: int  # whether `is_blocked` understands these rules

    stock: int
    draw: int  # the cards in a turn, or in each column of a redeal
    needs_empty_waste: int
    needs_no_space: int
    safety_waits: int  # no card is safe until the stock has done all that it can

    foundations: int
    takes_back: int
    is_twin: Annotated[list[U8], MOST_FOUNDATIONS]  # built just like the one before, and never higher
    wants: Annotated[list[int], 16 * MOST_FOUNDATIONS]  # by foundation and height
    will_want: Annotated[list[int], 16 * MOST_FOUNDATIONS]
    needs: Annotated[list[int], 104]  # two sets for each card, which is safe once either is all home
    beaten_by: Annotated[list[int], 52]  # it is discarded while one of these is on top
    order: Annotated[list[U8], 52]  # how late it goes home, from 0 to 12
    earlier: Annotated[list[int], 52]
    before: Annotated[list[int], 52]  # the cards that must go home before it

    # Where cards lie in places: those that must go before each, or that it touches; and which cards match.
    width: int
    near: Annotated[list[int], MOST_PLACES]
    matches: Annotated[list[int], 64]
    is_near: int  # no rank matches any but its neighbours
    is_ring: int  # each rank matches just its two neighbours, in a ring of odd length


class Layout:
    """The loaded position."""

    cards: Annotated[list[U8], MOST_CARDS]  # each pile from the bottom, or each place; then the talon
    heights: Annotated[list[U8], HOME]
    face_down: Annotated[list[U8], HOME]
    homes: Annotated[list[U8], MOST_FOUNDATIONS]
    placed: int  # where the talon starts: the waste from the bottom, then the stock from the top
    talon: int
    drawn: int
    redeals: int
    orders: Annotated[list[U8], MOST_SHUFFLES * MOST_CARDS]  # the last redeal's first
    order_size: int
    covers: Annotated[list[int], MOST_PLACES]  # in a chain, the places that lie on each


class Pile:
    """A card on a shorter pile. Each is built and weighed once, and from then on is a number."""

    top: int  # as a set
    takes: int
    fits: int
    cards: int
    near2: int  # the top two cards
    near3: int
    near5: int
    head: int  # the first card of the run on top
    buried: int  # the cards under that run; in a waste, those of which it holds every copy
    cost: int
    below: U32  # what is left, face up, when the top card goes
    floor: U32  # and when the run goes
    above: U32  # the newest pile built on this one
    sibling: U32  # the one before it on the same pile
    visits: U16
    layer: U16  # in which those visits were made
    burial: U16
    card: U8
    group: U8
    height: U8
    hidden: U8
    movable: U8
    joined: U8
    gaps: U8  # the cards that lie badly; in a waste, the most runs that digging takes


class Node:
    piles: Annotated[list[U32], HOME]  # or four places to each
    talon: Annotated[list[int], 2]  # the set of its indexes that are left
    homes: int  # a byte for each foundation
    wanted: int
    safe: int
    hash: U32
    parent: U32
    move: U32
    spent: U16
    left: U8  # the cards still in play
    drawn: U8  # the index of the stock's next card
    phase: U8  # what matters of that, or the rank at the end of a chain
    redeals: U8


class GeneralSearch(Tables):
    weights: Weights
    game: Game
    layout: Layout
    to_come: Annotated[list[int], MOST_CARDS + 1]  # the talon's cards from each index on
    soon: Annotated[list[int], MOST_CARDS + 1]
    by_rank: Annotated[list[int], 13]  # in a chain: the places of each rank,
    fitting: Annotated[list[int], 14]  # those that go on it,
    in_stock: Annotated[list[int], 13]  # the indexes of the stock's cards of that rank,
    shown_by: Annotated[list[int], 13]  # and of those that it goes on
    covered: Annotated[list[int], MOST_PLACES]

    room: int
    layer: int
    layer_start: int  # its first node
    turn: U32
    dropped: int
    slot_mask: int
    stamp: int
    piles_used: int
    kind: int  # of the state last weighed
    listed: int
    offsets: Annotated[list[int], 2]
    copies: Annotated[list[U8], 52]
    held: Annotated[list[U8], MOST_CARDS]
    moves: Annotated[list[int], MOST_MOVES]

    is_tracing: int
    traced: int
    steps: Annotated[list[int], MOST_STEPS]

    turns_first: int  # the search begins with a turn of the stock
    seed: int
    unseen_size: int
    unseen: Annotated[list[U8], MOST_CARDS]  # indexes into the layout's cards

    singles: Annotated[list[U32], 64 * GROUPS]
    kinds: Annotated[list[int], KINDS]  # a stamp and a count of visits, for each kind of state
    slots: Annotated[list[U32], MAX_STATES]
    queues: Annotated[list[Queue], 2]
    piles: Annotated[list[Pile], MOST_PILES]
    nodes: Annotated[list[Node], MOST_NODES]


@inlined
def list_move(search: GeneralSearch, move: int) -> None:
    search.moves[search.listed & (MOST_MOVES - 1)] = move
    search.listed += 1


@inlined
def trace(search: GeneralSearch, move: int, detail: int) -> None:
    """While a line is being read back, note one of the engine's moves."""
    if search.is_tracing:
        search.steps[search.traced & (MOST_STEPS - 1)] = move | detail << 17
        search.traced += 1


@inlined
def mixed(value: int) -> int:
    value *= 0x2545F4914F6CDD1D
    return (value ^ value >> 29) * 0x5851F42D4C957F2D
