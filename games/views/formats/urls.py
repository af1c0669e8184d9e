from django.urls import path, re_path

from games.views.common.limits import MOVES, NEW_GAMES, UPLOADS, limited
from games.views.common.routes import DEAL

from . import boards, decks, exports, pairs, step_through

urlpatterns = [
    path("decks/", limited(decks.decks_page, UPLOADS), name="decks"),
    path("decks/play/", limited(decks.play_deck, NEW_GAMES), name="play-deck"),
    path("decks/games/", decks.choose_game, name="choose-game"),
    path("decks/marks/", limited(decks.download_marks, UPLOADS), name="download-marks"),
    path("decks/new/", decks.download_test_file, name="test-decks"),
    path("pairs/", pairs.pairs_page, name="pairs"),
    path("boards/", limited(boards.boards_page, UPLOADS), name="boards"),
    re_path(f"^export/{DEAL}/$", limited(exports.export_page, UPLOADS), name="export"),
    re_path(f"^export/{DEAL}/steps/$", limited(step_through.step_through, MOVES), name="step-through"),
]
