"""The coach's routes."""

from django.urls import path, re_path

from games.models import Deal

from . import coach, coach_deals, review, solve

DEAL = rf"(?P<variant>[-\w]+)/(?P<source>{'|'.join(Deal.Source.values)})/(?P<slug>[^/]+)/"

urlpatterns = [
    path("games/<slug:key>/coach/", coach.coach, name="coach"),
    re_path(f"^coach/{DEAL}$", coach.coach, name="coach-at-deal"),
    path("games/<slug:key>/review/", review.review_page, name="review"),
    path("settings/deals/", coach_deals.deal_choice, name="deal-choice"),
    path("solve/", solve.solve_page, name="solve"),
    re_path(f"^solve/{DEAL}$", solve.solution_page, name="solution"),
]
