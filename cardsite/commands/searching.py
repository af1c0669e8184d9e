"""What the commands that search have in common."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

import click

from cardsite.config.solver_cache import use_solver_cache

from .arguments import deal_number

INTERRUPTED = 130
_DASH, _GROUPED = r"(?:[-–—−]|\.\.)", r"#?(?:\d+|\d{1,3}(?:,\d{3})+)"


def read_range(text: str) -> range:
    ends = re.fullmatch(rf"(.+?){_DASH}(.+)", text.strip())
    first, last = map(deal_number, ends.groups() if ends else (text, text))
    if first > last:
        raise click.ClickException(f"A range runs upwards: write {last}-{first}.")
    return range(first, last + 1)


def read_deals(text: str) -> list[range]:
    """Numbers and ranges with commas between. Where all the commas can mark thousands, they do."""
    if re.fullmatch(rf"{_GROUPED}(?:\s*{_DASH}\s*{_GROUPED})?", text.strip()):
        with suppress(click.ClickException):
            numbers = read_range(text)
            if "," in text and ",0" not in text:
                read, listed = text.replace(",", ""), text.strip() + ","
                click.echo(f"Reading {text} as {read}. For a list, end it with a comma: {listed}", err=True)
            return [numbers]
    items = [item.strip() for item in text.strip().removesuffix(",").split(",")]
    if len(items) > 1 and any(re.match(r"0\d", item) for item in items):
        raise click.ClickException("In a list, commas separate deals: write 1000, not 1,000.")
    return list(map(read_range, items))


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

    notice = "Compiling the solver. It can take half a minute, the first time only."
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
