from django.urls import include, path

from games.views.play.urls import game_route

# `play` takes any first word for the name of a game, so it comes last.
FEATURES = (
    "about",
    "accounts",
    "players",
    "leaderboard",
    "deals",
    "coach",
    "formats",
    "puzzles",
    "races",
    "learn",
    "play",
)

# Routes are tried in order, and nearly every request is a move.
urlpatterns = [game_route, *(path("", include(f"games.views.{feature}.urls")) for feature in FEATURES)]
