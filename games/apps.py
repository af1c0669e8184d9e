from importlib import import_module

from django.apps import AppConfig
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models.signals import pre_save
from django.utils import translation

from games.engine import words


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Give the engine its reader's language, and connect the listeners."""
        words.catalogue, words.in_figures = lambda: translation, intcomma
        for feature in ("coach", "puzzles", "races"):
            import_module(f"games.{feature}.listeners")
        pre_save.connect(import_module("games.accounts.wrong_passwords").drop_form, "axes.AccessAttempt")
