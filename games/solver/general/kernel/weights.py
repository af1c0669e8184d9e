"""What the general search counts for and against a state. Weights order a search, and decide no verdict."""

from typing import NamedTuple

# When a state belongs to the next layer of a beam. BLIND is when an unseen card shows, and nothing follows.
NEVER, BY_STOCK, BY_STOCK_THEN_GAIN, BY_GAIN, BY_MOVE, BLIND = range(6)


class Weights(NamedTuple):
    layered: int = NEVER
    thorough: int = 1  # takes cards back, and tries every way of splitting a run
    foresight: int = 0  # drops a state with a block that no play can undo

    move: int = 16
    turn: int = 4
    blind_turn: int = 0  # in place of whatever the stock would show
    card: int = 40  # each that is still in play

    # A card in a column.
    low: int = 0  # by how soon it is wanted
    bottom: int = 120
    low_bottom: int = 16
    joined: int = 0  # it lies on the best card for it
    length: int = 0  # by the length of its run
    fitted: int = 50  # it lies on another that takes it
    run_blocks: int = 10  # either, above a card that is wanted sooner
    run_on_loose: int = 5
    loose: int = 110
    blocks: int = 30
    blocks_suit: int = 20  # above a card that must go home first
    each_blocked: int = 0
    burial: int = 4  # by how soon the cards beneath are wanted
    uphill: int = 10
    first_gap: int = 15  # the lowest loose card in its column
    on_gaps: int = 0
    king: int = 10  # no card takes it
    buries_holder: int = 10
    hidden: int = 40
    on_hidden: int = 0

    # A card elsewhere.
    cell: int = 160
    reserve: int = 140
    low_reserve: int = 0
    talon: int = 110  # in a stock with unlimited passes
    early: int = 70  # in a waste that will be turned over
    low_early: int = 10
    early_blocks: int = 0
    waste: int = 80
    low_waste: int = 0
    waste_blocks: int = 20
    waste_blocks_all: int = 10  # above every copy of a card that must go first
    waste_twin: int = 0
    holds_next: int = 20  # the card beneath fits on it
    holds_deeper: int = 8
    runs: int = 10  # the runs that it takes to dig down to it
    many_runs: int = 60
    most_runs: int = 20  # at any depth
    some_wait: int = 15  # a card with a copy that cannot go home past the waste
    all_wait: int = 30

    # The whole table.
    no_space: int = 60
    one_space: int = 30
    two_spaces: int = 0
    no_cell: int = 40
    ready: int = 10  # a card that can go home now
    next_near: int = 10  # by the depth of the cards that go home next
    next_deep: int = 10
    next_buried: int = 0
    next_in_waste: int = 0
    second_deep: int = 4  # and of those after them
    run_fits: int = 20  # a run that could move
    near_fits: int = 5
    varied_tops: int = 0
    takes_stock: int = 0
    takes_soon: int = 0  # a column that takes one of the stock's next few cards
    takes_waste: int = 0
    wanted_soon: int = 0
    holder_in_stock: int = 0
    holder_in_waste: int = 0
    uneven: int = 0  # a card with only one of its copies at home
    late_columns: int = 0  # these grow with the cards drawn
    late_spaces: int = 0

    # Where cards lie in places.
    free: int = 10  # a card or gap that can be played
    covering: int = 10  # in a chain, by the cards that each lies on
    tight: int = 20  # two ranks between which few steps are left
    link: int = 30  # a card beside its match

    # Each doubling of the visits, in this layer, to the same piles or the same kind of state.
    worn: int = 0
    least_worn: int = 10
    worn_waste: int = 20
    crowding: int = 30
