"""The ideas of each family of games, in the order in which they are taught, and three tips for later."""

from collections.abc import Callable
from functools import singledispatch
from typing import NamedTuple

from games.engine import HOME, TURN, Kind, Move, Position, Rules, deal
from games.engine.cards import Build
from games.engine.families.pyramid import PyramidRules
from games.engine.families.spider import SpiderRules
from games.engine.families.tripeaks import TriPeaksRules
from games.engine.moves import apply


class Idea(NamedTuple):
    words: str
    is_shown_by: Callable[[Position, Move], object]


def _builds(position: Position, move: Move) -> bool:
    return move.target.kind is Kind.COLUMN and bool(position.cards(move.target))


def _turns_up(position: Position, move: Move) -> bool:
    return apply(position, move).face_down != position.face_down


def _in_suit(position: Position, move: Move) -> bool:
    return (
        _builds(position, move)
        and position.cards(move.source)[-1].suit == position.cards(move.target)[-1].suit
    )


def _turns(_position: Position, move: Move) -> bool:
    return move == TURN


@singledispatch
def ideas_of(rules: Rules) -> list[Idea]:
    fits = {Build.ALTERNATE: "of the other colour", Build.SUIT: "of its own suit"}.get(
        rules.build, "of any suit"
    )
    ideas = {
        Idea(
            "You win by sending every card home, to the piles marked with a suit. Each starts with its ace.",
            lambda _, move: move.target == HOME,
        ): True,
        Idea(f"In the columns, a card goes on one that is one rank higher and {fits}.", _builds): True,
        Idea("Moving a card off a face-down one turns that up. Do it whenever you can.", _turns_up): any(
            rules.face_down()
        ),
        Idea(
            "A free cell holds any one card, which lets you reach the cards beneath it.",
            lambda _, move: move.target.kind is Kind.CELL,
        ): rules.cells,
        Idea(
            "Empty a cell again as soon as you can: the more are free, the more you can move.",
            lambda _, move: move.source.kind is Kind.CELL,
        ): rules.cells,
        Idea(
            "The face-down pile is the stock. Press it to turn new cards onto the waste beside it.", _turns
        ): rules.draw,
        Idea(
            "The top card of the waste can be played.", lambda _, move: move.source.kind is Kind.WASTE
        ): rules.draw,
        Idea(
            "Cards that are in order are a run, and can move together. Pick it up by its highest card.",
            lambda _, move: move.size > 1,
        ): rules.cells or not rules.run_limit(deal(rules, 1)),
    }
    return [idea for idea, applies in ideas.items() if applies]


@ideas_of.register
def _(rules: SpiderRules) -> list[Idea]:
    return [
        Idea(
            "You win by making runs from king down to ace in one suit. Put a card on the next higher one.",
            _in_suit,
        ),
        Idea("Moving a card off a face-down one turns that up. Do it whenever you can.", _turns_up),
        Idea(
            "Cards of one suit that are in order move together. Pick up the highest.",
            lambda _, move: move.size > 1,
        ),
        Idea(
            "The face-down pile is the stock. When you are stuck, press it to deal a card onto every column.",
            _turns,
        ),
    ]


@ideas_of.register
def _(rules: PyramidRules) -> list[Idea]:
    return [
        Idea(
            "You win by clearing the pyramid. Two uncovered cards leave if they add up to 13: press "
            "one, then "
            "the other. An ace is 1, a jack 11 and a queen 12.",
            lambda _, move: move.source.kind is move.target.kind is Kind.PLACE,
        ),
        Idea(
            "A king is 13 by itself, so it leaves alone. Just press it.", lambda _, move: move.target == HOME
        ),
        Idea(
            "The pile with a number is the stock. Its top card can be paired too.",
            lambda _, move: move.size == 2 and Kind.STOCK in (move.source.kind, move.target.kind),
        ),
        Idea("For a new card, turn the stock with the round arrow. The old one goes to the waste.", _turns),
        Idea(
            "The top card of the waste can still be paired.",
            lambda _, move: move.size == 2 and Kind.WASTE in (move.source.kind, move.target.kind),
        ),
    ]


@ideas_of.register
def _(rules: TriPeaksRules) -> list[Idea]:
    return [
        Idea(
            "You win by clearing the peaks. Press a card that is one higher or lower than the lone face-up "
            "pile, the waste.",
            lambda _, move: move != TURN,
        ),
        Idea("A face-down card turns up when both cards on it have gone.", _turns_up),
        Idea(
            "King and ace are neighbours, so a run can go round the corner.",
            lambda position, move: (
                move != TURN and abs(position.cards(move.source)[-1].rank - position.waste[-1].rank) > 1
            ),
        ),
        Idea("When nothing fits, press the face-down pile, the stock. You go through it only once.", _turns),
    ]


def later_rules(rules: Rules) -> str:
    """Those that a short lesson does not reach."""
    words = []
    if any(pile.kind is Kind.COLUMN for pile in rules.piles):
        words.append(f"{'Only a king' if rules.kings_only else 'Any card'} can fill an empty column.")
    if rules.draw and rules.passes != 1:
        words.append("An empty stock takes the waste back when you turn it.")
    return " ".join(words)


@singledispatch
def tips_for(rules: Rules) -> list[str]:
    if any(rules.face_down()):
        return [
            "Turn up face-down cards before anything else, starting with the column that hides the most.",
            "Do not empty a column unless you have a king to put there.",
            "Do not hurry high cards home: you may need them to hold lower ones.",
        ]
    return [
        "Before you move, find the aces and twos, and plan how to dig them out.",
        "Keep cells free. Each one that you fill shortens the run that you can move."
        if rules.cells
        else "Play from the waste when you can: a card buried there is hard to reach again.",
        "Work to empty a column. It holds a whole run, and is the most room that you can make.",
    ]


@tips_for.register
def _(rules: SpiderRules) -> list[str]:
    return [
        "Build in suit where you can: mixed suits cannot move together.",
        "Empty a column early, and use it to sort the others.",
        "Make every useful move before you deal, because a new row buries your runs.",
    ]


@tips_for.register
def _(rules: PyramidRules) -> list[str]:
    return [
        "Remove kings at once, and prefer a pair that takes two cards from the pyramid.",
        "Look up the pyramid before you pair: a card up there may need that very partner.",
        "Clear both sides evenly, so that more cards are free at a time.",
    ]


@tips_for.register
def _(rules: TriPeaksRules) -> list[str]:
    return [
        "Where two cards fit, take the one that starts the longer run.",
        "Prefer the card that uncovers more.",
        "Turn the stock only when nothing fits: it has just 23 cards.",
    ]
