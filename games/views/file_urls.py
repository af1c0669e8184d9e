"""The routes of the pages that read and write files."""

from django.urls import path, re_path

from . import boards, decks, exports, pairs, solutions

_EXPORT = r"^export/(?P<variant>[\w-]+)/(?P<source>number|shuffle|custom)/(?P<slug>[^/]+)/"

urlpatterns = [
    path("decks/", decks.decks_page, name="decks"),
    path("decks/play/", decks.play_deck, name="play-deck"),
    path("pairs/", pairs.pairs_page, name="pairs"),
    path("boards/", boards.boards_page, name="boards"),
    re_path(_EXPORT + "$", exports.export_page, name="export"),
    re_path(_EXPORT + "steps/$", solutions.step_through, name="step-through"),
]
