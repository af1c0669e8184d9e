"""Judging moves from the cards that a player has seen. `games.solver.odds` is the way in."""
