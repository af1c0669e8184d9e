"""A solver for every game. Only the names in `__all__` are public. Numba is imported by the first search."""

from . import odds
from .result import Result, Verdict
from .solving import solve
from .solving import warm_up as warm_up

__all__ = ["Result", "Verdict", "odds", "solve"]
