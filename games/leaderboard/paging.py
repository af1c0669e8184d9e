"""Keyset paging: a page starts after its neighbour's last row, so every page costs the same."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import DateTimeField, Model, QuerySet
from django.utils.translation import gettext as _

PAGE_SIZE = 25

Row = TypeVar("Row", bound=Model)
_CURSOR = re.compile(r"([0-9]{1,9})-([0-9]{1,17})-([0-9]{1,18})")
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class BadCursor(ValueError):
    def __init__(self) -> None:
        super().__init__(_("This link does not name a page of the list. Check that all of it was copied."))


class Order(NamedTuple):
    """Two fields as `order_by` takes them. No two rows have the same `tie`."""

    key: str
    tie: str

    def reversed(self) -> "Order":
        return Order(*(name[1:] if name.startswith("-") else f"-{name}" for name in self))

    def values(self, row: Model) -> list[Any]:
        return [getattr(row, name.lstrip("-")) for name in self]


@dataclass
class Page(Generic[Row]):
    rows: list[tuple[int, Row]]  # each with its place in the whole list
    before: str = ""  # the cursors of the pages either side, if there are any
    after: str = ""
    is_first: bool = True
    own: tuple[int, Row] | None = None  # the visitor's row and its place, on this page or not

    def add_own(self, row: Row | None, rows: QuerySet[Row], order: Order) -> None:
        if row:
            on_page = (pair for pair in self.rows if pair[1] == row)
            self.own = next(on_page, None) or (place_of(row, rows, order), row)

    @property
    def shown(self) -> list[tuple[int, Row, bool]]:
        """The rows, with the visitor's above or below them. The flag marks a row that follows a gap."""
        rows = list(self.rows)
        if rows and self.own and self.own not in rows:
            rows.insert(0 if self.own[0] <= rows[0][0] else len(rows), self.own)
        return [(place, row, at > 0 and place > rows[at - 1][0] + 1) for at, (place, row) in enumerate(rows)]


def page_of(rows: QuerySet[Row], order: Order, after: str = "", before: str = "") -> Page[Row]:
    """The first page, or the one after or before a cursor. Raises BadCursor."""
    backwards, place = bool(before and not after), 0
    if after or before:
        place, key, tie = _read_cursor(after or before, rows.model, order)
        parts = _beyond(rows, order.reversed() if backwards else order, key, tie)
    else:
        parts = (rows.order_by(*order),)
    found = [row for part in parts for row in part[: PAGE_SIZE + 1]]
    found, has_more = found[:PAGE_SIZE], len(found) > PAGE_SIZE
    if backwards:
        found.reverse()
        place = max(place - len(found) - 1, 1) if has_more else 0
    page = Page(list(enumerate(found, place + 1)), is_first=not place)
    if found and place:
        page.before = write_cursor(*page.rows[0], order)
    if found and (backwards or has_more):
        page.after = write_cursor(*page.rows[-1], order)
    return page


def place_of(row: Row, rows: QuerySet[Row], order: Order) -> int:
    return 1 + sum(part.count() for part in _beyond(rows, order.reversed(), *order.values(row)))


def _beyond(rows: QuerySet[Row], order: Order, key: Any, tie: int) -> tuple[QuerySet[Row], ...]:
    """The rest of the rows with this key, then the later keys. One query with OR would walk every tie."""

    def past(name: str, value: Any) -> dict[str, Any]:
        return {f"{name[1:]}__lt" if name.startswith("-") else f"{name}__gt": value}

    rows = rows.order_by(*order)
    tied = rows.filter(**{order.key.lstrip("-"): key}, **past(order.tie, tie))
    return tied, rows.filter(**past(order.key, key))


def write_cursor(place: int, row: Model, order: Order) -> str:
    key, tie = order.values(row)
    return f"{place}-{(key - _EPOCH) // _TICK if isinstance(key, datetime) else key}-{tie}"


def _read_cursor(text: str, model: type[Model], order: Order) -> tuple[int, int | datetime, int]:
    if not (match := _CURSOR.fullmatch(text)):
        raise BadCursor
    place, key, tie = map(int, match.groups())
    is_time = isinstance(model._meta.get_field(order.key.lstrip("-")), DateTimeField)
    return place, _EPOCH + key * _TICK if is_time else key, tie
