"""A player's page and settings."""
