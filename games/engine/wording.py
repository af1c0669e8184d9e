"""A move in words, kept in parts so that it can be told in any tense."""

from typing import NamedTuple


class Verb(NamedTuple):
    plain: str
    past: str
    gerund: str


class Action(NamedTuple):
    verb: Verb
    rest: str  # as advice: "the 7 of hearts to a free cell"
    outcome: str = ""  # once made, if that can say more: "the 7 of hearts to cell a"

    @property
    def advice(self) -> str:
        return f"{self.verb.plain.capitalize()} {self.rest}"

    @property
    def report(self) -> str:
        return f"{self.verb.past.capitalize()} {self.outcome or self.rest}"

    @property
    def doing(self) -> str:
        return f"{self.verb.gerund} {self.rest}"


MOVE = Verb("move", "moved", "moving")
DRAW = Verb("draw", "drew", "drawing")
TURN_OVER = Verb("turn", "turned", "turning")
DEAL = Verb("deal", "dealt", "dealing")
PAIR = Verb("pair", "paired", "pairing")
REMOVE = Verb("remove", "removed", "removing")
PLAY = Verb("play", "played", "playing")
