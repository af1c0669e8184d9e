from django.urls import path, re_path

from games.views.common.limits import HINTS, NEW_GAMES, SOLVES, limited
from games.views.common.routes import DEAL

from . import deal_choice, questions, review
from .analysis import pages

urlpatterns = [
    path("games/<slug:key>/coach/", limited(questions.coach, HINTS), name="coach"),
    path("games/<slug:key>/review/", limited(review.review_page, SOLVES), name="review"),
    path("games/<slug:key>/review/<int:ply>/", limited(review.shorter_way, SOLVES), name="shorter-way"),
    path("games/<slug:key>/again/", limited(review.try_again, NEW_GAMES), name="try-again"),
    path("settings/deals/", deal_choice.deal_choice, name="deal-choice"),
    re_path(f"^coach/{DEAL}/$", limited(questions.coach, HINTS), name="coach-at-deal"),
    path("analysis/", limited(pages.start_page, SOLVES), name="analysis"),
    re_path(f"^analysis/{DEAL}/$", limited(pages.deal_page, HINTS), name="analysis-board"),
    path("solve/", limited(pages.start_page, SOLVES), name="solve"),
    re_path(f"^solve/{DEAL}/$", limited(pages.deal_page, HINTS), name="solution"),
]
