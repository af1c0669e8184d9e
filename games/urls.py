from django.urls import include, path

from games.views.play.urls import game_route

# Routes that take any first word for the name of a game, as most in `play` do, must follow the fixed ones.
FEATURES = (
    "about",
    "accounts",
    "players",
    "languages",
    "puzzles",
    "leaderboard",
    "deals",
    "coach",
    "formats",
    "races",
    "learn",
    "play",
)

# Routes are tried in order, and nearly every request is a move.
urlpatterns = [game_route, *(path("", include(f"games.views.{feature}.urls")) for feature in FEATURES)]
