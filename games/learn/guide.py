"""The guided first deal: which idea comes next, and a move that shows it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

from games import play
from games.deals import dealing
from games.engine import TURN, Move, Position, Rules, deal, figures, shuffled
from games.engine.advice import best_move
from games.engine.moves import every_move, make, moves_from, shape
from games.engine.words import Message, _
from games.formats import read_move
from games.formats.notation import walk
from games.formats.snapshot import unpack
from games.models import Game, Player
from games.solver import simple_play

from . import ideas
from .ideas import Idea

# In moves. After the longest, the guide says what is left without showing it.
SHORTEST_LESSON, LONGEST_LESSON = 4, 40
# Turning the stock is shown when there is nothing better to do, or after this many moves.
PATIENCE = 10


@dataclass(frozen=True)
class Lesson:
    """A lesson as it stands after some moves."""

    position: Position
    left: tuple[Idea, ...]  # not yet shown
    made: int = 0
    earlier: frozenset[Hashable] = frozenset()  # the shapes of the positions before this one
    has_moved_a_card: bool = False  # as the guide asked
    flights: tuple[int, ...] = ()  # the counts of moves after which cards flew home
    script: tuple[tuple[Position, Move], ...] = ()  # the moves that keep the deal easy and winnable

    @classmethod
    def at(cls, opening: Position) -> "Lesson":
        return cls(opening, ideas.ideas_of(opening.rules), script=_script(opening.rules))

    @cached_property
    def move(self) -> Move | None:
        """The move to light. None once the lesson is over."""
        if self.made >= (LONGEST_LESSON if self.left else SHORTEST_LESSON):
            return None
        return next((move for at, move in self.script if at == self.position), None) or self._improvised()

    @cached_property
    def idea(self) -> Idea | None:
        """The one on show. None for a move that only leads to the next."""
        step = self.move and make(self.position, self.move)
        return next((idea for idea in self.left if step and idea.is_shown_by(step)), None)

    @property
    def total(self) -> int:
        return len(ideas.ideas_of(self.position.rules))

    @property
    def number(self) -> int:
        return min(self.total - len(self.left) + 1, self.total)

    def after(self, move: Move, reached: Position) -> "Lesson":
        """`reached` is where the move and any automatic ones led. Only the idea on show can be learnt."""
        step = make(self.position, move)
        learnt = self.idea if self.idea and self.idea.is_shown_by(step) else None
        return replace(
            self,
            position=reached,
            left=tuple(idea for idea in self.left if idea is not learnt),
            made=self.made + 1,
            earlier=self.earlier | {shape(self.position)},
            has_moved_a_card=self.has_moved_a_card or (move != TURN and bool(learnt)),
            flights=self.flights + (self.made + 1,) * (reached != step.after),
        )

    def words(self) -> Iterator[Message]:
        if self.flights[:1] == (self.made,):
            yield ideas.FLYING_HOME
        if self.move and len(self.left) == self.total:
            yield self.position.rules.win.sentence(self.position.rules)
        if self.move:
            yield self.idea.words if self.idea else _("Keep going.")

    def how(self) -> Message | None:
        """How to make the move, until the player has shown that they know."""
        return (
            ideas.how_to_make(self.position, self.move) if self.move and not self.has_moved_a_card else None
        )

    def the_rest(self) -> list[Message]:
        rules = self.position.rules
        return ideas.the_rest(rules, self.left) + [ideas.FLYING_HOME] * ideas.cards_fly_home(rules)

    def _improvised(self) -> Move | None:
        position, seen = self.position, self.earlier | {shape(self.position)}
        usual = simple_play.choice(position, seen, Random(0))
        others = (move for move in every_move(position) if move != TURN or self.made >= PATIENCE)
        tapped = dict.fromkeys(_as_tapped(position, move) for move in (usual, *others) if move)
        steps = [step for move in tapped if shape((step := make(position, move)).after) not in seen]
        showing = (step.move for idea in self.left for step in steps if idea.is_shown_by(step))
        return next(showing, (usual and steps and steps[0].move) or None)


def _as_tapped(position: Position, move: Move) -> Move:
    """What a tap on the same card does, so that the lit place is where the card will go."""
    if move == TURN or position.rules.layout.one_tap:
        return move
    alike = (each for each in moves_from(position, move.source) if each.size == move.size)
    return best_move(position, alike) or move


def lesson_number(rules: Rules) -> int:
    """Chosen ahead of time. A game that has not been measured is taught on its first deal."""
    number: int = figures.measured(rules, "lesson").get("number", 1)
    return number


@cache
def _script(rules: Rules) -> tuple[tuple[Position, Move], ...]:
    line = figures.measured(rules, "lesson").get("moves", "")
    return tuple((step.before, step.move) for step in walk(line, deal(rules, lesson_number(rules))))


def game_for(player: Player, rules: Rules, url: str) -> Game:
    cards = shuffled(lesson_number(rules), rules.decks, rules.shuffles)
    game = play.open_deal(player, dealing.from_cards(rules, cards), rules, mode=Game.Mode.LESSON)
    if not game.pk:
        game.start_url = url
    return game


def lesson_in(game: Game) -> Lesson:
    """Worked out from the moves that stand, so that Undo takes the lesson back too."""
    lesson = Lesson.at(game.opening)
    log = game.log.filter(ply__lte=game.ply).values_list("text", "snapshot") if game.pk else ()
    for text, snapshot in log[:LONGEST_LESSON]:
        lesson = lesson.after(read_move(text.split()[0], lesson.position), unpack(snapshot, game.rules))
    return replace(lesson, made=game.ply)
