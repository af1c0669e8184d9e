"""Winning quickly, by typing the solver's line."""

from games.engine import autoplay, play
from games.engine.text import move_text
from games.solver import solve


def winning_line(position):
    """The solver's moves, without those that autoplay makes."""
    moves, words = list(solve(position, short=True).moves), []
    while moves:
        move = moves.pop(0)
        words.append(move_text(move, position))
        position, automatic = autoplay(play(position, move), move)
        del moves[: len(automatic)]
    return words


def type_moves(page, words):
    page.get_by_label("Type a move").fill(" ".join(words) + " ")


def win(table, words):
    type_moves(table.page, words)
    table.expect_win()
