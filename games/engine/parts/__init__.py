"""The small rules that games are declared from. Each owns its test, its refusal and its sentence."""
# ruff: noqa: F401
# mypy: implicit-reexport

from .columns import Columns
from .discards import Outranked, Pairs
from .fits import ALTERNATE, ANY, COLOUR, DOWN, NEIGHBOURS, NEVER, SAME_RANK, SUIT, THIRTEEN, UP, UP_OR_DOWN
from .fits import Fit as Fit
from .foundations import FinishedRuns, Foundations, Hole, Start, Steps
from .giving import ANY_GROUP, ONE, RUN, RUN_IN_SUIT, TOP, Gives
from .group import Group, Home
from .holding import Cells, Reserve, Waste
from .patterns import GapRows, Pattern
from .redeals import CloseUp, RedealGaps, RedealInOrder, RedealShuffled
from .spaces import ANY_CARD, KING, NOTHING, Space
from .stocks import DealRows, Draw, Stock
from .wins import AcesLeft, AllHome, Cleared, RowsInOrder, Win
