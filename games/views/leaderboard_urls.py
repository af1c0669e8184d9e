from django.urls import path, re_path

from . import daily, leaderboard, replay

DAY = r"(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})"

urlpatterns = [
    path("leaderboard/", leaderboard.solved_deals, name="leaderboard"),
    path("leaderboard/players/", leaderboard.player_ranking, name="player-ranking"),
    path(
        "leaderboard/<slug:variant>/<str:slug>/",
        leaderboard.deal_ranking,
        {"source": "number"},
        name="ranking-number",
    ),
    path(
        "leaderboard/<slug:variant>/shuffle/<str:slug>/",
        leaderboard.deal_ranking,
        {"source": "shuffle"},
        name="ranking-shuffle",
    ),
    path("replays/<int:pk>/", replay.replay, name="replay"),
    path("replays/<int:pk>/moves/", replay.replay, {"download": True}, name="replay-moves"),
    path("daily/", daily.dailies, name="daily"),
    re_path(rf"^daily/{DAY}/$", daily.dailies, name="daily-day"),
    re_path(rf"^daily/{DAY}/(?P<variant>[-\w]+)/$", daily.daily_ranking, name="daily-ranking"),
    path("daily/<slug:variant>/", daily.play_daily, name="play-daily"),
]
