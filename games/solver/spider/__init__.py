"""The search for Spider."""
