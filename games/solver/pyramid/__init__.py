"""The search for Pyramid."""
