"""Backups: every table copied into one SQLite file, and back. An app, for the sake of its command."""
