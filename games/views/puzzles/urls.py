from django.urls import include, path

from games.views.common.limits import MOVES, limited

from . import pages

puzzles = [
    path("", pages.puzzles_page, name="puzzles"),
    path("next/", pages.next_puzzle, name="next-puzzle"),
    path("<int:pk>/", limited(pages.puzzle_table, MOVES), name="puzzle"),
    path("<int:pk>/answer/", pages.answer_page, name="puzzle-answer"),
]

urlpatterns = [path("puzzles/", include(puzzles))]
