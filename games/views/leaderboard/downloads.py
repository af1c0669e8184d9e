"""Rankings as CSV files. Their headers and values are for programs, so they stay in English."""

import csv
import io
from collections.abc import Mapping
from datetime import datetime
from functools import partial, wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse

from games.leaderboard.paging import Order
from games.models import SolvedDeal, Win
from games.views.common.downloads import text_file
from games.views.common.limits import DOWNLOADS, View, limited

# A file takes a web thread for as long as it is being written.
MOST_ROWS = 50_000
# A spreadsheet takes a cell that begins with one of these for a formula.
_FORMULA = tuple("=+-@\t\r")


def as_csv(page: View) -> View:
    """The view of a ranking's page, for the address at which it is downloaded."""
    return limited(wraps(page)(partial(page, download=True)), DOWNLOADS, methods=("GET", "HEAD"))


def entries_file(rows: QuerySet[Win], order: Order, name: str) -> HttpResponse:
    columns = {
        "player": "player__name",
        "moves": "moves",
        "par": "par",
        "milliseconds": "elapsed_ms",
        "ranked_by_time": "timed",
        "with_help": "assisted",
        "attempt": "game__attempt",
        "undos": "game__undos",
        "won_at": "won_at",
        "replay": "pk",
    }
    return ranking_file(rows, order, columns, name)


def solved_file(rows: QuerySet[SolvedDeal], order: Order) -> HttpResponse:
    columns = {
        "game": "variant",
        "deal": "deal__slug",
        "options": "options",
        "with_help": "assisted",
        "par": "fewest__par",
        "players": "players",
        "fewest_moves": "moves",
        "fewest_moves_by": "fewest__player__name",
        "best_milliseconds": "elapsed_ms",
        "best_time_by": "fastest__player__name",
        "last_won_at": "last_won_at",
    }
    return ranking_file(rows, order, columns, "deals")


def ranking_file(rows: QuerySet[Any], order: Order, columns: Mapping[str, str], name: str) -> HttpResponse:
    """`columns` gives the field under each header. The name of a file that is cut short says so."""
    found = list(rows.order_by(*order).values_list(*columns.values())[: MOST_ROWS + 1])
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["rank", *columns])
    writer.writerows([rank, *map(_cell, row)] for rank, row in enumerate(found[:MOST_ROWS], 1))
    text, cut = table.getvalue(), f"-first-{MOST_ROWS}" if len(found) > MOST_ROWS else ""
    # Excel reads a file as UTF-8 only if it begins with this mark.
    response = text_file(text if text.isascii() else "\ufeff" + text, f"{name}{cut}.csv")
    response["Content-Type"] = "text/csv; charset=utf-8"
    return response


def _cell(value: object) -> object:
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA) else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value
