"""The dailies."""
