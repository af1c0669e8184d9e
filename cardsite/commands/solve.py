"""`cardsite solve`: verdicts and winning lines for numbered deals or a board."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from math import isnan

import click

from games.engine import Position, Rules, deal
from games.formats import write_moves
from games.solver import Result, Verdict, warm_up
from games.solver.survey import Survey, deals_in_bulk, solve_within, survey

from .arguments import DealCommand, board_in, lines_option, with_rules
from .counting import counted
from .searching import compiling_announced, progress, read_deals, searching
from .solve_jobs import in_order, usable_cores

BULK_BATCH = 4000


@dataclass(frozen=True)
class Request:
    rules: Rules
    budget: int | None
    seconds: float | None
    short: bool
    as_json: bool
    in_bulk: bool

    def solve(self, position: Position) -> Result:
        return solve_within(position, self.budget, self.seconds, short=self.short)

    def report(self, number: int | None, position: Position, result: Result) -> str:
        moves = write_moves(result.moves, position)
        if self.as_json:
            return json.dumps({"deal": number, "verdict": result.verdict, "moves": moves})
        heading = f"{'Board' if number is None else f'Deal {number}'}: {result.verdict}"
        if result.verdict is Verdict.UNKNOWN:
            return f"{heading} after {result.states:,} {'state' if result.states == 1 else 'states'}"
        return f"{heading} in {counted(len(result.moves), 'move')}: {moves}" if moves else heading

    def batch(self, numbers: range) -> tuple[Survey, list[str]]:
        if self.in_bulk:
            return survey(self.rules, numbers, self.budget, self.seconds), []
        found, reports = Survey(), []
        for number in numbers:
            position = deal(self.rules, number)
            result = self.solve(position)
            found.record(number, result)
            reports.append(self.report(number, position, result))
        return found, reports


@click.command(cls=DealCommand)
@with_rules
@click.argument("deals", metavar="[N|A-B|LIST]", required=False)
@click.option("--board", metavar="FILE", help="Solve the board in this file; - is standard input.")
@lines_option
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each deal.")
@click.option("--summary", is_flag=True, help="Only count the verdicts. For speed, wins may not be replayed.")
@click.option("--check", is_flag=True, help="With --summary, replay every win through the rules.")
@click.option("--short", is_flag=True, help="Spend the budget on finding a short line.")
@click.option("--budget", type=click.IntRange(min=1), metavar="STATES", help="The most to search for a deal.")
@click.option("--seconds", type=click.FloatRange(0, min_open=True), metavar="S", help="CPU time for a deal.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes; by default one a core.")
def command(
    rules: Rules,
    deals: str | None,
    board: str | None,
    lines: str | None,
    as_json: bool,
    summary: bool,
    check: bool,
    short: bool,
    budget: int | None,
    seconds: float | None,
    jobs: int | None,
) -> None:
    """Say whether deals can be won, and how.

    A deal is winnable, impossible (proved by a complete search), or unknown if the budget or the time ran
    out. The solver sees face-down cards.

    \b
    Examples:
      cardsite solve freecell 617 --short
      cardsite solve freecell 1-32000 --summary
      cardsite solve yukon 1,5,9-12 --seconds 2
      cardsite solve klondike --draw 3 --board game.txt
    """
    if (deals is None) == (board is None):
        raise click.UsageError("Give a deal number, a list such as 1,5,9-12, or --board FILE, and only one.")
    if summary and board is not None:
        raise click.UsageError("--summary counts numbered deals, so it does not go with --board.")
    if seconds is not None and isnan(seconds):
        raise click.UsageError("--seconds needs a number.")
    with searching():
        if board is not None:
            position = board_in(board, rules, lines)
            request = _ready(Request(rules, budget, seconds, short, as_json, in_bulk=False))
            click.echo(request.report(None, position, request.solve(position)))
        elif deals is not None:
            numbers = read_deals(deals)
            in_bulk = summary and not (check or short) and deals_in_bulk(rules)
            request = _ready(Request(rules, budget, seconds, short, as_json, in_bulk))
            _solve_deals(request, numbers, jobs or usable_cores(), summary)


def _ready(request: Request) -> Request:
    """Compile the solver here, once, rather than in every process."""
    with compiling_announced():
        if request.in_bulk:
            survey(request.rules, range(1, 2), budget=1)
        else:
            warm_up(request.rules)
    if request.rules.hides_cards:
        click.echo("The solver sees the face-down cards.", err=True)
    return request


def _solve_deals(request: Request, ranges: list[range], jobs: int, summary: bool) -> None:
    # Large batches are cheaper to hand out; small ones stream sooner and share the work more evenly.
    largest = (
        BULK_BATCH if request.in_bulk else 10 if deals_in_bulk(request.rules) and not request.short else 1
    )
    deals = sum(map(len, ranges))
    size = max(1, min(largest, deals // (8 * jobs)))
    batches = (numbers[start : start + size] for numbers in ranges for start in range(0, len(numbers), size))
    total = Survey()
    try:
        with (
            in_order(request.batch, batches, min(jobs, deals)) as results,
            progress("Solving", deals, prints_lines=not summary) as advance,
        ):
            for found, reports in results:
                if summary:
                    total.add(found)
                else:
                    click.echo("\n".join(reports))
                advance(found.deals)
    finally:
        if total.deals:
            click.echo(_summary(total, ranges, request.as_json))


def _first(ranges: list[range], deals: int) -> Iterator[str]:
    """So many deals from the start, in words."""
    for whole in ranges:
        if numbers := whole[:deals]:
            yield str(numbers[0]) if len(numbers) == 1 < len(ranges) else f"{numbers[0]} to {numbers[-1]}"
        deals -= len(numbers)


def _summary(total: Survey, ranges: list[range], as_json: bool) -> str:
    mean = total.mean_moves
    if as_json:
        return json.dumps(
            {
                "deals": total.deals,
                "winnable": total.winnable,
                "impossible": len(total.impossible),
                "unknown": len(total.unknown),
                "mean_moves": None if mean is None else round(mean, 2),
                "impossible_deals": total.impossible,
                "unknown_deals": total.unknown,
            }
        )
    lines = [
        f"Deals: {total.deals} ({', '.join(_first(ranges, total.deals))})",
        f"Winnable: {total.winnable}",
        f"Impossible: {len(total.impossible)}",
        f"Unknown: {len(total.unknown)}",
    ]
    if mean is not None:
        lines.append(f"Mean length: {mean:.1f} moves")
    for verdict, listed in (("Impossible", total.impossible), ("Unknown", total.unknown)):
        if listed:
            lines.append(f"{verdict} deals: {' '.join(map(str, listed))}")
    return "\n".join(lines)
