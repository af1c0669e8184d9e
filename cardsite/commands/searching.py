"""What the commands that search have in common."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import click

from cardsite.config.solver_cache import use_solver_cache
from games.engine.catalogue import GAMES

from .deal import deal_number

# The first line keeps click from breaking a name at its hyphen.
GAME_HELP = f"\b\nGAME is one of: {', '.join(GAMES)}."
INTERRUPTED = 130


def read_range(text: str) -> range:
    ends = re.fullmatch(r"(.+?)(?:[-–—−]|\.\.)(.+)", text.strip())
    first, last = map(deal_number, ends.groups() if ends else (text, text))
    if first > last:
        raise click.ClickException(f"A range runs upwards: write {last}-{first}.")
    return range(first, last + 1)


@contextmanager
def searching() -> Iterator[None]:
    """Keep compiled code in the data directory, and end quietly on Ctrl-C."""
    use_solver_cache()
    try:
        yield
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
        sys.exit(INTERRUPTED)


def compiling_announced() -> AbstractContextManager[object]:
    from games.solver.search.compiling import when_compiling

    notice = "Compiling the solver for this game. It takes a few seconds, the first time only."
    return when_compiling(lambda: click.echo(notice, err=True))


@contextmanager
def progress(label: str, deals: int, *, prints_lines: bool) -> Iterator[Callable[[int], None]]:
    # Lines that scroll up a terminal show the progress themselves.
    if deals == 1 or not sys.stderr.isatty() or (prints_lines and sys.stdout.isatty()):
        yield lambda _done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=deals)
        yield lambda done: bar.advance(task, done)
