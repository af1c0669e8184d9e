"""What a search found."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    moves: tuple[Move, ...] = ()  # a winning line with every move written; empty unless winnable
    states: int = 0  # how many were searched
