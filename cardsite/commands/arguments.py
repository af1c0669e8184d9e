"""The arguments that several commands share: GAME and its options, a deal number, and a board."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import pairwise
from typing import Any

import click

from games.engine import BadDealNumber, BadOption, Position, Rules, rules_for
from games.engine.catalogue import GAMES, OPTIONS, options_label
from games.formats import FormatError
from games.formats.boards import BoardReading, Order, UnsureBoard, interpret_board
from games.formats.numbers import read_deal_number

from .files import read_text, reading

GAMES_HELP = f"GAME is one of: {', '.join(GAMES)}."
_SWITCHES = {f"--{option.key}": option for option in OPTIONS if option.is_switch}

lines_option = click.option(
    "--lines",
    type=click.Choice([order.value for order in Order], case_sensitive=False),
    help="What the lines of the board are. By default the board itself must show it.",
)


class DealCommand(click.Command):
    """A command that takes GAME and a deal number. Its help lists the games, and -5 is a bad number."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write_text(GAMES_HELP)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        try:
            return super().parse_args(ctx, self._with_switch_values(ctx, args))
        except click.NoSuchOption as error:
            if re.fullmatch("-[0-9]", error.option_name):
                deal_number(next(word for word in given if word.startswith(error.option_name)))
            raise

    def _with_switch_values(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A switch alone is on. A value may follow it, unless that is a 1 and needed as the deal number."""
        alone = [f"{word}={_SWITCHES[word].choices[-1].text}" if word in _SWITCHES else word for word in args]
        found, spare, _order = self.make_parser(ctx).parse_args(list(alone))
        for place, (word, following) in reversed(list(enumerate(pairwise(args)))):
            if word in _SWITCHES and following and (following != "1" or spare or "board" in found):
                with suppress(BadOption):
                    alone[place : place + 2] = [f"{word}={_SWITCHES[word].choose(following).text}"]
        return alone


def title_of(rules: Rules, deal: int | None = None) -> str:
    name = f"{rules.name} deal {deal}" if deal else str(rules.name)
    return ", ".join(filter(None, [name, options_label(rules)]))


def deal_number(text: str) -> int:
    try:
        return read_deal_number(text)
    except BadDealNumber as error:
        raise click.ClickException(str(error)) from error


def board_in(file: str, rules: Rules, lines: str | None = None) -> Position:
    """The board in a file, with every card named. `lines` comes from `lines_option`."""
    return reading_of(file, rules, lines).position


def reading_of(file: str, rules: Rules, lines: str | None, *, fair: bool = False) -> BoardReading:
    """What was left out goes to standard error. Only a `fair` command is given a board with `??`."""
    with reading(file):
        try:
            board = interpret_board(read_text(file), rules, Order(lines) if lines else None, fair=fair)
        except UnsureBoard as error:
            ways = " or ".join(f"--lines {each.order}" for each in error.readings)
            raise FormatError(f"{error} To take the text as it stands, give {ways}.") from error
    for note in board.notes:
        click.echo(f"Note: {note}", err=True)
    return board


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Declare GAME and the rule options, and pass the command their `rules`. Put it above other arguments."""

    @wraps(command)
    def run(game: str, **arguments: Any) -> None:
        given = {
            option.key: value for option in OPTIONS if (value := arguments.pop(option.key.replace("-", "_")))
        }
        try:
            rules = rules_for(game, **given)
        except BadOption as error:
            raise click.UsageError(str(error)) from error
        command(rules=rules, **arguments)

    for option in reversed(OPTIONS):
        games = ", ".join(key for key, game in GAMES.items() if option in game.options)
        choices, text = "|".join(choice.text for choice in option.choices), f"{option.label} ({games})."
        if option.is_switch:
            choices, text = f"[{choices}]", f"{option.label}: {option.choices[-1].label} ({games})."
        click.option(f"--{option.key}", metavar=choices, help=text)(run)
    return click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), metavar="GAME")(run)
