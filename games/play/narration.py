"""Moves in words, for the live region and for hints."""

from collections.abc import Sequence

from games.engine import Move, Position
from games.engine.options import counted
from games.engine.piles import STOCK

from .actions import Step


def instruction(position: Position, move: Move) -> str:
    """A legal move as advice: "Move the 7 of hearts to a free cell"."""
    return position.rules.action(position, move).advice


def report(steps: Sequence[Step]) -> str:
    """What a move and its automatic moves did, and which cards they turned up."""
    before, move, after = steps[0]
    rules = before.rules
    sentences = [f"{rules.action(before, move).report}."]
    if not rules.home_sources and sum(after.foundations) > sum(before.foundations):
        sentences.append("A run is finished.")
    if homed := [step.before.cards(step.move.source)[-1].name for step in steps[1:]]:
        sentences.append(f"Home: {', '.join(homed) if len(homed) <= 4 else counted(len(homed), 'card')}.")
    for step in steps:
        if step.after.face_down != step.before.face_down:
            columns = zip(step.after.columns, step.before.face_down, step.after.face_down, strict=True)
            sentences += [f"Turned up the {cards[now].name}." for cards, was, now in columns if now < was]
    if after.stock and after.stock != before.stock and rules.hidden_in(after, STOCK) < len(after.stock):
        sentences.append(f"The stock shows the {after.stock[0].name}.")
    return " ".join(sentences)
