"""Hints, reviews and the solver's page."""
