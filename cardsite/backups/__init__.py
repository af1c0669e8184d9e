"""Backups: every table copied into one SQLite file, and back. An app, so that it can add `restore`."""
