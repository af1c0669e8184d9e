"""Puzzles: making them, rating them against players, and choosing the next."""
