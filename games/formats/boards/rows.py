"""Finding the column of each card in a board that is typed in rows, as it looks on screen."""

import re
from collections.abc import Sequence, Sized
from itertools import pairwise

from games.engine.words import _

from ..errors import FormatError
from .lines import Line, Word
from .piles import Stacks

_SEPARATOR = re.compile("[,;|\t]")


def as_aligned(lines: list[Line], width: int) -> Stacks:
    """The columns, by where each card stands in its line. Raises FormatError."""
    # A spreadsheet that parts cells by one space leaves as many in every line, and that is no alignment.
    if all(line.text.count(" ") == width - 1 and not _SEPARATOR.search(line.text) for line in lines) and any(
        line.text.endswith(" ") or '"' in line.text for line in lines
    ):
        lines = [line._replace(text=line.text.replace(" ", ",")) for line in lines]
    rows = (
        [_placed(line) for line in lines] if _has_cells(lines) else [line.words(gaps=True) for line in lines]
    )
    stacks: Stacks = [[] for _column in range(width)]
    for level, (line, row) in enumerate(zip(lines, rows, strict=True)):
        columns = _columns_of(row, rows, width, _has_cells(lines))
        if len(set(columns)) != len(row) or not all(
            0 <= column < width and (word.is_gap or len(stacks[column]) == level)
            for word, column in zip(row, columns, strict=True)
        ):
            cause = _("The cards of this row do not line up. Write - wherever a column has no card.")
            raise FormatError(cause, line.number)
        for word, column in zip(row, columns, strict=True):
            stacks[column] += [] if word.is_gap else [word]
    return stacks


def may_be_closed_up(lines: list[Line], stacks: Stacks) -> bool:
    """Whether a short row could belong to other columns, since no gap shows anywhere."""
    short = [line for line in lines if len(line.words(gaps=True)) < len(stacks)]
    return is_packed_left(stacks) and not all(
        re.search(r"(?:[,;|\t]|  )[\s\"]*$", line.text) for line in short
    )


def is_packed_left(stacks: Sequence[Sized]) -> bool:
    return all(len(left) >= len(right) for left, right in pairwise(stacks))


def _has_cells(lines: list[Line]) -> bool:
    return any(_SEPARATOR.search(line.text) for line in lines)


def _placed(line: Line) -> list[Word]:
    """Each word's `start` becomes the number of its cell."""
    words = line.words(gaps=True)
    return [word._replace(start=len(_SEPARATOR.findall(line.text, 0, word.start))) for word in words]


def _columns_of(row: list[Word], rows: Stacks, width: int, in_cells: bool) -> list[int]:
    """Empty if the row does not line up."""
    full, words = [each for each in rows if len(each) == width], [word for each in rows for word in each]
    margin = min(word.start for word in words) if full else 0
    if len(row) == width:
        return list(range(width))
    if in_cells:
        return [word.start - margin for word in row]
    if row[0].start <= margin + bool(full) and all(b.start - a.end <= 1 for a, b in pairwise(row)):
        return list(range(len(row)))
    if full:
        # Every full row must agree, since a 10 can push its neighbours aside.
        found = {tuple(_under(word, above) for word in row) for above in full}
    else:
        edges = ([word.start for word in words], [word.end for word in words])
        found = {
            tuple(word.start // pitch for word in row)
            for pitch in range(max(word.end - word.start for word in words) + 1, 9)
            if max(edges[0]) < pitch * width
            and any(len({edge % pitch for edge in side}) == 1 for side in edges)
        }
    return list(found.pop()) if len(found) == 1 else []


def _under(word: Word, above: list[Word]) -> int:
    """The column of the card that this one stands under, or -1."""
    distances = [min(abs(word.start - other.start), abs(word.end - other.end)) for other in above]
    return distances.index(min(distances)) if min(distances) <= 1 == distances.count(min(distances)) else -1
