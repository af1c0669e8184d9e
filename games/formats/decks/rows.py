"""The lines of a deck file as rows of cells, in which each cell keeps its column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ..errors import FormatError
from .cells import BLANK, END_OF_FILE, LONE_HASH, NO_DECK, Cell, Span, Splitter
from .deck import FEWEST_CARDS, Numbering
from .style import Style

BLOCK = 1000  # lines
_MOST_STRAY_LINES = 900  # in one block
_SAMPLE_LINES, _SAMPLE_LENGTH, _FIRST_ROWS = 60, 20_000, 5
_LONGEST_SAMPLED = 500_000  # a line of a table with a column for each of the most decks
_MOST_REMEMBERED = 2000
_NOT_DECKS = "A deck file has one number a line, 1 to 52, and 0 after each deck."

# A line's number, its cells, and whether each is known to be in its own column.
Row = tuple[int, list[Cell], bool]


class Rows:
    """Iterates once over the rows. What is plainly no deck file raises FormatError within BLOCK lines."""

    def __init__(self, lines: Iterable[tuple[int, str]], numbering: Numbering) -> None:
        self.splitter = Splitter(numbering)
        rest = iter(lines)
        head, sample = self._head(rest)
        self.lines = chain(head, rest)
        self.style = Style(sample, self.splitter)
        rows = [(line, self.style.cells(line)) for line in sample]
        first = [cells for _, cells in rows if not is_wordy(cells)][:_FIRST_ROWS]
        widths = Counter(map(len, first))
        self.width = max(widths, key=lambda width: (widths[width], width), default=1)
        wide = [cells for cells in first if len(cells) - cells.count(BLANK) > 1]
        # One line with a second number is a slip, unless it is the foot of a second column.
        is_slip = len(wide) == 1 < len(first) - 3 and len(wide[0]) < 4 and not wide[0][-1].is_end
        self.is_one_column = not wide or is_slip
        full = [line for line, cells in rows if len(cells) == self.width and not is_wordy(cells)]
        self.edges: list[dict[int, int]] = []
        self.space = " "
        if len(full) > 1 and not (self.is_one_column or self.style.separator):
            self.edges, self.space = self._spacing(full)

    def _head(self, lines: Iterator[tuple[int, str]]) -> tuple[list[tuple[int, str]], list[str]]:
        """The first lines, and those of them that hold cards."""
        head: list[tuple[int, str]] = []
        sample: list[str] = []
        length = 0
        for number, line in lines:
            if not line.strip() or (len(head) > 2 * _SAMPLE_LINES and LONE_HASH.fullmatch(line.strip())):
                continue
            head.append((number, line))
            cells = self.splitter.at_spaces(line[:_SAMPLE_LENGTH])
            if cells and (3 * sum(cell.is_data for cell in cells) >= len(cells) or cells[0].is_data):
                sample.append(line[:_LONGEST_SAMPLED])
            length += len(line)
            is_enough = length > _SAMPLE_LENGTH and len(sample) > _FIRST_ROWS
            if is_enough or len(sample) == _SAMPLE_LINES or len(head) == BLOCK:
                break
            if length > 20 * _SAMPLE_LENGTH and not sample and len(head) > _FIRST_ROWS:
                break
        if not sample and not any(
            cell.is_data for _, line in head[:9] for cell in self.splitter.at_spaces(line)
        ):
            raise FormatError(NO_DECK)
        return head, sample

    def __iter__(self) -> Iterator[Row]:
        known: dict[str, tuple[list[Cell], bool, bool]] = {}
        first_block: Counter[Cell] | None = Counter()
        count = strays = widest = 0
        last = [BLANK]
        for number, line in self.lines:
            if not (found := known.get(line)):
                cells, is_placed = self._placed(line)
                found = cells, is_placed, any(cell.is_data for cell in cells)
                if len(known) < _MOST_REMEMBERED and len(cells) < 4:
                    known[line] = found
            cells, is_placed, has_data = found
            if not cells:
                continue
            if not has_data and is_lone_hash(cells):
                yield number, cells, is_placed
                continue
            count += 1
            if has_data:
                last = cells
            elif (strays := strays + 1) > _MOST_STRAY_LINES:
                if last[-1].number == END_OF_FILE:
                    return
                raise FormatError(f"Most lines up to here hold no card. {_NOT_DECKS}", number)
            if first_block is not None:
                first_block.update(cells)
                widest = max(widest, len(cells))
                if count == BLOCK or len(first_block) > 50 * BLOCK:
                    if last[-1].number != END_OF_FILE and not _could_be_decks(first_block, widest):
                        raise FormatError(f"The lines up to here are not decks. {_NOT_DECKS}", number)
                    first_block = None
            if count % BLOCK == 0:
                strays = 0
            yield number, cells, is_placed

    def _placed(self, line: str) -> tuple[list[Cell], bool]:
        cells = self.style.cells(line)
        if self.is_one_column or self.style.separator or len(cells) == self.width or not cells:
            return cells, True
        if len(cells) < self.width and not self.style.counts_rows:
            places = self._by_edges(line) or self._by_spaces(line)
            if len(places) == len(cells):
                placed = dict(zip(places, cells, strict=True))
                return [placed.get(place, BLANK) for place in range(places[-1] + 1)], True
        return cells, False

    def _spacing(self, full: list[str]) -> tuple[list[dict[int, int]], str]:
        """The columns by their left and by their right edges, where those line up, and the usual gap."""
        spans = [self._spans(line) for line in full]
        edges = []
        for side in (0, 1):
            seen = Counter(tuple(span[side] for span in row) for row in spans).most_common(1)
            is_steady = seen and seen[0][1] >= max(0.95 * len(spans) - 1, 2)
            edges.append({edge: place for place, edge in enumerate(seen[0][0])} if is_steady else {})
        gaps = Counter(b[0] - a[1] for row in spans for a, b in pairwise(row) if b[0] > a[1])
        return edges, " " * max(gaps, key=gaps.__getitem__, default=1)

    def _spans(self, line: str) -> list[Span]:
        return [span for _, span in self.splitter.with_spans(line)]

    def _by_edges(self, line: str) -> list[int]:
        # A line with no gap in it may have been closed up.
        if len(self.space) > 1 or re.search("^ |  ", line):
            spans = self._spans(line)
            for side, columns in enumerate(self.edges):
                if all(span[side] in columns for span in spans):
                    return [columns[span[side]] for span in spans]
        return []

    def _by_spaces(self, line: str) -> list[int]:
        """Where an empty cell has left its separating spaces behind."""
        spans = self._spans(line)
        places: list[int] = []
        place = 0
        for (_, end), (start, _) in pairwise([(0, 0), *spans, (len(line), 0)]):
            steps, odd = divmod(start - end, len(self.space))
            if odd:
                return []
            place += steps
            places.append(place)
        return places[:-1] if place == self.width - 1 and len(set(places[:-1])) == len(spans) else []


def is_lone_hash(cells: list[Cell]) -> bool:
    return cells[0].number is None and len(cells) == 1 and bool(LONE_HASH.fullmatch(cells[0].text))


def is_wordy(cells: list[Cell]) -> bool:
    """Whether no more than half of what the row holds is cards, and it ends no deck."""
    data = sum(cell.is_data for cell in cells)
    return 2 * data <= len(cells) - cells.count(BLANK) and not any(cell.is_end for cell in cells)


def _could_be_decks(cells: Counter[Cell], widest: int) -> bool:
    held: Counter[Cell] = Counter()
    for cell, count in cells.items():
        for part in cell.parts or (cell,):
            held[part] += count
    cards = sum(count for cell, count in held.items() if cell.card)
    ends = sum(count for cell, count in held.items() if cell.is_end)
    others = held.total() - held[BLANK] - cards - ends
    is_varied = len({cell.card for cell in held}) > FEWEST_CARDS // 2
    return is_varied and 2 * others < cards and 5 * ends < cards and (ends > 0 or widest >= FEWEST_CARDS)
