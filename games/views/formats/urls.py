from django.urls import path, re_path

from games.views.common.routes import DEAL

from . import boards, decks, exports, pairs, step_through

urlpatterns = [
    path("decks/", decks.decks_page, name="decks"),
    path("decks/play/", decks.play_deck, name="play-deck"),
    path("pairs/", pairs.pairs_page, name="pairs"),
    path("boards/", boards.boards_page, name="boards"),
    re_path(f"^export/{DEAL}/$", exports.export_page, name="export"),
    re_path(f"^export/{DEAL}/steps/$", step_through.step_through, name="step-through"),
]
