"""`cardsite selfplay`: numbered deals played by the first choice of `cardsite odds`, with no undo."""

import json
from functools import partial

import click

from games.engine import Rules, deal
from games.formats import write_moves
from games.solver.odds import self_play, warm_up_odds

from .arguments import DealCommand, with_rules
from .counting import counted
from .searching import compiling_announced, progress, read_range, searching
from .solve_jobs import in_order, usable_cores


@click.command(cls=DealCommand)
@with_rules
@click.argument("deals", metavar="N|A-B")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each deal.")
@click.option("--summary", is_flag=True, help="Only count the wins.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes; by default one a core.")
def command(rules: Rules, deals: str, as_json: bool, summary: bool, jobs: int | None) -> None:
    """Play deals without peeking or undo.

    \b
    Examples:
      cardsite selfplay tripeaks 7
      cardsite selfplay klondike 1-200 --draw 3 --summary
    """
    numbers, wins, played = read_range(deals), 0, 0
    jobs = min(jobs or usable_cores(), len(numbers))
    with searching():
        with compiling_announced():
            warm_up_odds(rules)
        try:
            with (
                in_order(partial(_play, rules, as_json), numbers, jobs) as games,
                progress("Playing", len(numbers), prints_lines=not summary) as advance,
            ):
                for won, report in games:
                    wins, played = wins + won, played + 1
                    if not summary:
                        click.echo(report)
                    advance(1)
        finally:
            if summary and played:
                click.echo(_summary(wins, numbers[:played], as_json))


def _play(rules: Rules, as_json: bool, number: int) -> tuple[bool, str]:
    start = deal(rules, number)
    steps = list(self_play(start))
    moves = [move for _, chosen, _ in steps for move in chosen]
    won, text = any(after.is_won for *_, after in steps), write_moves(moves, start)
    if as_json:
        return won, json.dumps({"deal": number, "won": won, "moves": text})
    heading = f"Deal {number}: {'won in' if won else 'not won after'} {counted(len(moves), 'move')}"
    return won, f"{heading}: {text}" if moves else heading


def _summary(wins: int, numbers: range, as_json: bool) -> str:
    if as_json:
        return json.dumps({"deals": len(numbers), "won": wins})
    return f"Deals: {len(numbers)} ({numbers[0]} to {numbers[-1]})\nWon: {wins} ({wins / len(numbers):.1%})"
