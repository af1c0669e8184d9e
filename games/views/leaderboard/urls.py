from django.urls import include, path
from django.views.generic import RedirectView

from games.views.common.routes import NUMBER, SHUFFLE

from . import players, progress, rankings, replay

lists = [
    path("", rankings.solved_deals, name="leaderboard"),
    path("players/", players.player_ranking, name="player-ranking"),
    path("<slug:variant>/<str:slug>/", rankings.deal_ranking, NUMBER, name="ranking-number"),
    path("<slug:variant>/shuffle/<str:slug>/", rankings.deal_ranking, SHUFFLE, name="ranking-shuffle"),
]

urlpatterns = [
    path("leaderboard/", include(lists)),
    path("replays/", RedirectView.as_view(pattern_name="leaderboard"), name="replays"),
    path("replays/<int:pk>/", replay.replay, name="replay"),
    path("replays/<int:pk>/moves/", replay.replay, {"download": True}, name="replay-moves"),
    path("<slug:variant>/progress/", progress.progress_page, name="progress"),
]
