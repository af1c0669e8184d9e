"""Race rooms and challenges."""
