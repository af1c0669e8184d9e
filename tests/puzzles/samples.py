from games.engine import rules_for
from games.engine.goals import Aim, Goal
from games.formats.notation import walk
from games.puzzles import making, tasks
from tests.positions import arranged, cards

ANSWER = "1a 1b 1h"


def stored_puzzle(top="5C"):
    """Dig out the ace of hearts."""
    position = arranged(rules_for("freecell"), f"KS AH 9C {top}", fill=True)
    moves = tuple(step.move for step in walk(ANSWER, position))
    return tasks.store(making.Found(position, Goal(Aim.CARD_HOME, 3, *cards("AH")), moves))
