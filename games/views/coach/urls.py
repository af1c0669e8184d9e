from django.urls import path, re_path

from games.views.common.routes import DEAL

from . import deal_choice, questions, review, solve

urlpatterns = [
    path("games/<slug:key>/coach/", questions.coach, name="coach"),
    path("games/<slug:key>/review/", review.review_page, name="review"),
    path("settings/deals/", deal_choice.deal_choice, name="deal-choice"),
    re_path(f"^coach/{DEAL}/$", questions.coach, name="coach-at-deal"),
    path("solve/", solve.solve_page, name="solve"),
    re_path(f"^solve/{DEAL}/$", solve.solution_page, name="solution"),
]
