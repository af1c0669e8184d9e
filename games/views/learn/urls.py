from django.urls import path

from games.views.common.limits import MOVES, limited

from . import pages

urlpatterns = [
    path("<slug:variant>/rules/", pages.rules_page, name="rules"),
    path("<slug:variant>/learn/", limited(pages.lesson, MOVES), name="learn"),
]
