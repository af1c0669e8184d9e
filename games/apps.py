from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import pre_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Connect those who listen for the start and end of a game, and for wrong passwords."""
        for feature in ("coach", "puzzles", "races"):
            import_module(f"games.{feature}.listeners")
        pre_save.connect(import_module("games.accounts.wrong_passwords").drop_form, "axes.AccessAttempt")
