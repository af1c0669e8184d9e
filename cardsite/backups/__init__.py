"""Backups: every table copied into one SQLite file, and back. It is a Django app so that it can add `restore`."""
