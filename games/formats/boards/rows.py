"""Finding the column of each card in a board that is typed in rows, as it looks on screen."""

import re
from itertools import pairwise
from statistics import median

from ..errors import FormatError
from .lines import Line, Word

_SEPARATOR = re.compile("[,;|\t]")
_MARK_GAPS = "Write - wherever a column has no card."

Stacks = list[list[Word]]


def as_dealt(rows: list[list[Word]], depths: tuple[int, ...]) -> Stacks | None:
    """The columns, if the rows are as long as those of a fresh deal."""
    reaching = [[n for n, depth in enumerate(depths) if level < depth] for level in range(max(depths))]
    if list(map(len, rows)) != list(map(len, reaching)):
        return None
    stacks: Stacks = [[] for _ in depths]
    for row, columns in zip(rows, reaching, strict=True):
        for word, column in zip(row, columns, strict=True):
            stacks[column].append(word)
    return stacks


def with_cells_marked(lines: list[Line], width: int) -> list[Line]:
    """A spreadsheet that separates cells by one space leaves that many in every line, even at its end."""
    is_table = all(line.text.count(" ") == width - 1 and not _SEPARATOR.search(line.text) for line in lines)
    if is_table and any(line.text.endswith(" ") or '"' in line.text for line in lines):
        return [line._replace(text=line.text.replace(" ", ",")) for line in lines]
    return lines


def as_aligned(lines: list[Line], width: int) -> Stacks:
    """The columns, by where each card stands in its line. Raises FormatError."""
    rows = [line.words(gaps=True) for line in lines]
    stacks: Stacks = [[] for _ in range(width)]
    for level, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if len(row) > width:
            raise FormatError(f"This row has {len(row)} places, but there are {width} columns.", line.number)
        columns = _columns_of(row, line, rows, lines, width)
        if columns is None or len(set(columns)) < len(columns) or not all(0 <= n < width for n in columns):
            raise FormatError(f"The cards of this row do not line up. {_MARK_GAPS}", line.number)
        for word, column in zip(row, columns, strict=True):
            if word.card and len(stacks[column]) < level:
                raise FormatError(f"The {word.card.name} has no card above it. {_MARK_GAPS}", line.number)
            if word.card:
                stacks[column].append(word)
    return stacks


def shows_gaps(lines: list[Line], stacks: Stacks) -> bool:
    """Whether the rows keep their gaps. If none shows, any short row may have been closed up."""
    if any(len(left) < len(right) for left, right in pairwise(stacks)):
        return True
    short = [line for line in lines if sum(bool(word.card) for word in line.words(gaps=True)) < len(stacks)]
    return all(re.search(r"(?:[-_.*,;|\t]|  )[\s\"]*$", line.text) for line in short)


def has_inner_gaps(lines: list[Line]) -> bool:
    """Whether any row leaves room for a card between two of its own. A fresh deal's rows do not."""
    steps = []
    for line in lines:
        for left, right in pairwise(word for word in line.words(gaps=True) if word.card):
            between = line.text[left.end : right.start]
            if len(_SEPARATOR.findall(between)) > 1 or "-" in between:
                return True
            steps.append(min(right.start - left.start, right.end - left.end))
    return bool(steps) and max(steps) > 1.7 * median(steps)


def _columns_of(
    row: list[Word], line: Line, rows: list[list[Word]], lines: list[Line], width: int
) -> list[int] | None:
    if len(row) == width:
        return list(range(width))
    full = [(other, words) for other, words in zip(lines, rows, strict=True) if len(words) == width]
    if any(_SEPARATOR.search(other.text) for other in lines):
        # A table may begin each line with a separator.
        margin = _cell(full[0][0], full[0][1][0]) if full else int(line.text.lstrip().startswith("|"))
        return [_cell(line, word) - margin for word in row]
    if not full:
        return _by_pitch(row, rows, width)
    margin = min(words[0].start for words in rows if words)
    if all(b.start - a.end <= 1 for a, b in pairwise(row)) and (not row or row[0].start <= margin + 1):
        return list(range(len(row)))
    # Every full row must agree, since a 10 can push its neighbours aside.
    found = [{_under(word, words) for _, words in full} for word in row]
    return [min(columns) for columns in found] if all(len(columns) == 1 for columns in found) else None


def _cell(line: Line, word: Word) -> int:
    return len(_SEPARATOR.findall(line.text, 0, word.start))


def _under(word: Word, above: list[Word]) -> int:
    """The column of the card that this one stands under, or -1."""
    distances = [min(abs(word.start - other.start), abs(word.end - other.end)) for other in above]
    return distances.index(min(distances)) if min(distances) <= 1 == distances.count(min(distances)) else -1


def _by_pitch(row: list[Word], rows: list[list[Word]], width: int) -> list[int] | None:
    """With no full row to go by, the cards must stand at multiples of one width."""
    words = [word for each in rows for word in each]
    edges = ([word.start for word in words], [word.end for word in words])
    found = {
        tuple(word.start // pitch for word in row)
        for pitch in range(max(word.end - word.start for word in words) + 1, 9)
        if any(len({edge % pitch for edge in side}) == 1 for side in edges) and max(edges[0]) // pitch < width
    }
    if not found and all(b.start - a.end <= 1 for each in rows for a, b in pairwise(each)):
        return None if row and row[0].start else list(range(len(row)))
    return list(found.pop()) if len(found) == 1 else None
