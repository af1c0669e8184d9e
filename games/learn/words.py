"""A game's rules for a beginner: each word is explained where it first appears."""

import re
from typing import NamedTuple

from games.engine import Rules
from games.engine.catalogue import options_key

# A pattern that finds the word, the word, and its meaning.
GLOSSARY = (
    ("home", "Home", "where the cards go to win: the piles marked with a suit."),
    ("foundations?", "Foundation", "one of those piles."),
    ("suits?", "Suit", "clubs ♣, diamonds ♦, hearts ♥ or spades ♠."),
    (
        "ranks?|ace to king|to ace",
        "Rank",
        "a card's value. From the lowest: ace, 2 to 10, jack, queen, king.",
    ),
    (
        "columns?",
        "Column",
        "an upright line of overlapping cards. Its top card is the one that is wholly in view.",
    ),
    ("builds? down", "Build down", "put a card on one that is one rank higher, such as a 6 on a 7."),
    ("alternating colours", "Alternating colours", "red on black, and black on red."),
    ("runs?", "Run", "cards that lie on each other in order, such as 9, 8, 7."),
    ("free cells?", "Free cell", "a place to park a card."),
    ("free cards?", "Free card", "one that no other card covers."),
    ("face-(?:down|up)", "Face down", "with its back showing. It cannot be played until it turns face up."),
    ("stock", "Stock", "the pile of cards that have not been dealt yet."),
    ("waste", "Waste", "the face-up pile beside the stock."),
    ("pass(?:es)?", "Pass", "once through all the cards of the stock."),
)
# Of a sample of numbered deals, the per cent that the solver won, and the per cent that it could not decide.
# `python -m tests.benchmarks.winnable` prints this table.
WINNABLE: dict[tuple[str, str], tuple[float, float]] = {
    ("freecell", "cells=0"): (0.0, 0.0),
    ("freecell", "cells=1"): (20.2, 0.6),
    ("freecell", "cells=2"): (80.8, 0.7),
    ("freecell", "cells=3"): (99.0, 0.1),
    ("freecell", ""): (100.0, 0.0),
    ("klondike", ""): (93.0, 1.0),
    ("klondike", "passes=1"): (27.5, 2.5),
    ("klondike", "passes=3"): (91.5, 1.5),
    ("klondike", "draw=3"): (83.0, 3.5),
    ("klondike", "draw=3&passes=1"): (1.0, 0.0),
    ("klondike", "draw=3&passes=3"): (62.5, 1.5),
    ("spider", ""): (100.0, 0.0),
    ("spider", "suits=2"): (99.5, 0.5),
    ("spider", "suits=4"): (90.5, 9.5),
    ("pyramid", ""): (66.0, 6.5),
    ("tripeaks", ""): (99.5, 0.0),
    ("bakers-game", ""): (76.3, 0.0),
    ("bakers-game", "kings-only=1"): (33.5, 0.0),
    ("eight-off", ""): (100.0, 0.0),
    ("eight-off", "kings-only=1"): (99.9, 0.0),
    ("forty-thieves", ""): (52.0, 48.0),
}


class Rule(NamedTuple):
    text: str
    new_words: list[tuple[str, str]]


def explained_rules(rules: Rules) -> list[Rule]:
    unexplained, lines = list(GLOSSARY), []
    for text in rules.describe():
        found = sorted(
            (match.start(), entry)
            for entry in unexplained
            if (match := re.search(rf"\b(?:{entry[0]})\b", text))
        )
        unexplained = [entry for entry in unexplained if all(entry is not each for _, each in found)]
        lines.append(Rule(text, [(word, meaning) for _, (_, word, meaning) in found]))
    return lines


def how_often_winnable(rules: Rules) -> str:
    """Empty for rules that have not been measured."""
    if (rules.key, options_key(rules)) not in WINNABLE:
        return ""
    won, undecided = WINNABLE[rules.key, options_key(rules)]
    share = (
        "Nearly every deal"
        if won > 99
        else "Under 1 deal in 100"
        if won < 1
        else f"{'At least' if undecided >= 3 else 'About'} {won:.0f} deals in 100"
    )
    seeing = (
        " by someone who could see the hidden cards. Without that, you will win fewer"
        if rules.hides_cards
        else ""
    )
    return f"{share} can be won{seeing}."
