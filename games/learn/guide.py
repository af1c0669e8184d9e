"""The guided first deal: which idea comes next, and a move that shows it."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from games import play
from games.coach import simple_play
from games.deals import dealing
from games.engine import TURN, Move, Position, Rules, autoplay, deal, legal_moves, shuffled
from games.engine.moves import apply, make, shape
from games.engine.position import Step
from games.formats import read_move
from games.formats.snapshot import unpack
from games.models import Game, Player

from .ideas import Idea, ideas_of, later_rules

# The guide uses the first deal that shows every idea within this many moves, and falls silent after the
# second.
SHORT_LESSON, LONGEST_LESSON = 16, 60
DEALS_TRIED = 60


class Guidance(NamedTuple):
    words: str
    learnt: int
    ideas: int
    move: Move | None = None  # None once the guide has no more to say


def game_for(player: Player, rules: Rules, url: str) -> Game:
    lesson = dealing.from_cards(rules, shuffled(lesson_number(rules), rules.decks, rules.shuffles))
    game = play.open_deal(player, lesson, rules, mode=Game.Mode.LESSON)
    if not game.pk:
        game.start_url = url
    return game


def guidance_in(game: Game) -> Guidance:
    position, played = game.opening, []
    for text, snapshot in (
        game.log.filter(ply__lte=game.ply).values_list("text", "snapshot")[:LONGEST_LESSON] if game.pk else ()
    ):
        played.append(make(position, read_move(text.split()[0], position)))
        position = unpack(snapshot, game.rules)
    return guidance(game.position, played)


def guidance(position: Position, played: list[Step]) -> Guidance:
    ideas = ideas_of(position.rules)
    left = _unlearnt(ideas, played)
    count = len(ideas) - len(left), len(ideas)
    if not left:
        words = f"{later_rules(position.rules)} That is the whole game. Play on, with Hint if you like."
        return Guidance(words.strip(), *count)
    move = _next_move(position, left, played) if len(played) < LONGEST_LESSON else None
    if not move:
        return Guidance("The guide has no move to show here. Undo, play on, or start a new deal.", *count)
    words = next((str(idea.words) for idea in left if idea.is_shown_by(make(position, move))), "Keep going.")
    return Guidance(words, *count, move)


def _unlearnt(ideas: Iterable[Idea], played: list[Step]) -> list[Idea]:
    """Each move teaches one idea at most."""
    left = list(ideas)
    for step in played:
        if shown := next((idea for idea in left if idea.is_shown_by(step)), None):
            left.remove(shown)
    return left


def _next_move(position: Position, left: list[Idea], played: list[Step]) -> Move | None:
    seen = {shape(position), *(shape(step.before) for step in played)}
    usual = simple_play.choice(position, seen, Random(0))
    fresh = [
        move for move in legal_moves(position) if move != TURN and shape(apply(position, move)) not in seen
    ]
    # Turning the stock is taught when there is nothing better to do.
    showing = (
        move
        for idea in left
        for move in filter(None, [usual, *fresh])
        if idea.is_shown_by(make(position, move))
    )
    return next(showing, usual)


@cache
def lesson_number(rules: Rules) -> int:
    """Failing a short lesson, the deal that teaches most. It must begin with the first idea, the aim."""
    first, taught = ideas_of(rules)[0], {}
    for number in range(1, DEALS_TRIED + 1):
        position = deal(rules, number)
        played: list[Step] = []
        if not any(first.is_shown_by(make(position, move)) for move in legal_moves(position)):
            continue
        while (step := guidance(position, played)).move and len(played) < SHORT_LESSON:
            played.append(make(position, step.move))
            position = autoplay(apply(position, step.move), step.move)[0]
        if step.learnt == step.ideas:
            return number
        taught[number] = step.learnt
    return max(taught, key=taught.__getitem__, default=1)
