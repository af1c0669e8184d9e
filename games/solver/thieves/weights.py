"""What the search counts for and against a state of Forty Thieves."""

from typing import NamedTuple

from ..weights import weight_sets


class ThievesWeights(NamedTuple):
    blind: int  # a layer ends wherever an unseen card shows, and nothing follows
    move: int
    bottom: int  # the first card of a column
    low_bottom: int
    run: int  # a card that fits the one beneath
    run_on_loose: int
    run_blocks: int
    loose: int  # a card that does not fit
    blocks: int  # and lies above a lower one of its suit
    burial: int
    low: int
    waste: int  # each card in the waste
    low_waste: int
    waste_blocks: int  # above a lower one of its suit
    waste_blocks_both: int  # above both copies of one
    waste_blocks_each: int
    waste_twin: int
    twin_to_come: int  # its other copy is in the stock
    holder_to_come: int
    holds_next: int  # the card beneath fits on it
    holds_deeper: int
    piles: int  # the runs it takes to dig down to it
    many_piles: int
    most_piles: int
    second_waits: int  # a card whose second copy cannot go home past the waste
    first_waits: int
    waits_for_stock: int
    no_space: int
    one_space: int
    two_spaces: int
    uneven: int  # a card with just one copy at home
    wanted_buried: int
    wanted_in_waste: int
    takes_stock: int  # a column that takes a card of the stock
    takes_waste: int
    takes_buried: int
    takes_soon: int  # a column that takes one of the next few cards
    wanted_soon: int
    holder_in_stock: int  # a top run that could lie on a card of the stock
    holder_in_waste: int
    holder_on_top: int
    varied_tops: int
    waits_for_buried: int  # a card at or above one that is both buried and in the waste
    late_columns: int  # these three grow with the cards drawn
    late_spaces: int
    late_uneven: int
    crowding: int  # each doubling of the states in a layer that share a waste


FIRST, SECOND, THIRD = weight_sets(
    ThievesWeights,
    blind=(0, 0, 0),
    move=(46, 17, 51),
    bottom=(533, 158, 480),
    low_bottom=(9, 16, 13),
    run=(-45, -13, -78),
    run_on_loose=(32, 12, 70),
    run_blocks=(-14, 32, 28),
    loose=(117, 58, 75),
    blocks=(-12, 14, -24),
    burial=(27, 16, 61),
    low=(-5, 2, -2),
    waste=(98, 46, 210),
    low_waste=(-9, 4, 0),
    waste_blocks=(53, 10, 133),
    waste_blocks_both=(-27, 40, -13),
    waste_blocks_each=(-7, -13, -10),
    waste_twin=(-21, 1, -24),
    twin_to_come=(-15, 10, -3),
    holder_to_come=(19, 6, 3),
    holds_next=(31, 8, 19),
    holds_deeper=(8, 10, 12),
    piles=(31, 10, -31),
    many_piles=(122, 93, 142),
    most_piles=(53, 40, 85),
    second_waits=(10, 25, 44),
    first_waits=(109, 29, 58),
    waits_for_stock=(-6, 1, 0),
    no_space=(102, 192, 169),
    one_space=(76, 78, 111),
    two_spaces=(-25, -10, -49),
    uneven=(-42, -29, -28),
    wanted_buried=(37, 19, 7),
    wanted_in_waste=(-48, -28, -36),
    takes_stock=(0, 27, -7),
    takes_waste=(-3, -4, -15),
    takes_buried=(2, -3, 5),
    takes_soon=(0, 0, 10),
    wanted_soon=(0, 0, -6),
    holder_in_stock=(0, 0, 14),
    holder_in_waste=(0, 0, 18),
    holder_on_top=(0, 0, 4),
    varied_tops=(0, 0, -28),
    waits_for_buried=(0, 0, 5),
    late_columns=(0, 0, 4),
    late_spaces=(0, 0, 0),
    late_uneven=(0, 0, 2),
    crowding=(54, 50, 76),
)
BLIND = SECOND._replace(blind=1, crowding=0)
# SECOND is on about half the scale of the others.
MEAN = ThievesWeights(*(round((a + 2 * b + c) / 3) for a, b, c in zip(FIRST, SECOND, THIRD, strict=True)))
NARROW = SECOND, FIRST, THIRD
# A wide beam can afford more variety.
WIDE = (
    SECOND._replace(crowding=130),
    FIRST._replace(crowding=260),
    THIRD._replace(crowding=150),
    MEAN._replace(crowding=200),
)
