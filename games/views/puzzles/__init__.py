"""Puzzles, and their answers."""
