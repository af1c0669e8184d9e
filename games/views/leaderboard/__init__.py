"""Rankings and replays."""
