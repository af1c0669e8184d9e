"""What a search found."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


class Result(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()  # a winning line with every move written; empty unless winnable
    states: int = 0  # how many were searched
