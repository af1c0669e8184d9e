from django.urls import include, path

# `play` takes any first word for the name of a game, so it comes last.
FEATURES = (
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

urlpatterns = [path("", include(f"games.views.{feature}.urls")) for feature in FEATURES]
