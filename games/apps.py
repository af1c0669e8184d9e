from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Connect those who listen for the start and end of a game."""
        for feature in ("coach", "puzzles", "races"):
            import_module(f"games.{feature}.listeners")
