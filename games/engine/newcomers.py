"""What the lobby shows first."""

from .options import DRAW, SUITS

FIRST_GAMES = ("klondike", "freecell", "spider", "pyramid", "tripeaks")
# A game that offers one of these has a button on its tile for each choice.
OPTIONS_ON_TILES = (DRAW, SUITS)
