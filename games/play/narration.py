"""Moves in words, for the live region and for hints."""

from collections.abc import Sequence

from games.engine import TURN, Kind, Move, Position
from games.engine.options import counted

from .actions import Step


def instruction(position: Position, move: Move) -> str:
    """A legal move as advice: "Move the 7 of hearts to a free cell"."""
    if move == TURN:
        return "Draw from the stock" if position.stock else "Turn the waste over"
    target = "a free cell" if move.target.kind is Kind.CELL else move.target.label
    return f"Move {_cards(position, move)} {_whither(position, move, target)}"


def report(steps: Sequence[Step]) -> str:
    """What a move and its automatic moves did, and which cards they turned up."""
    before, move, after = steps[0]
    if move != TURN:
        sentences = [f"Moved {_cards(before, move)} {_whither(before, move, move.target.label)}."]
    elif before.stock:
        sentences = [f"Drew {', '.join(card.name for card in after.waste[len(before.waste) :])}."]
    else:
        sentences = ["Turned the waste over."]
    if homed := [step.before.cards(step.move.source)[-1].name for step in steps[1:]]:
        sentences.append(f"Home: {', '.join(homed) if len(homed) <= 4 else counted(len(homed), 'card')}.")
    for step in steps:
        if step.after.face_down != step.before.face_down:
            sentences.append(f"Turned up the {step.after.cards(step.move.source)[-1].name}.")
    return " ".join(sentences)


def _cards(position: Position, move: Move) -> str:
    rest = f" and {counted(move.size - 1, 'more card')}" if move.size > 1 else ""
    return f"the {position.cards(move.source)[-move.size].name}{rest}"


def _whither(position: Position, move: Move, target: str) -> str:
    if move.target.kind is Kind.FOUNDATION:
        return "home"
    held = position.cards(move.target)
    return f"onto the {held[-1].name} in {target}" if held else f"to {target}"
