from typing import Any

from django.urls import URLPattern, include, path
from django.views.generic import RedirectView

from games.views.common.limits import View
from games.views.common.routes import NUMBER, SHUFFLE

from . import comparing, in_order, players, progress, rankings, replay
from .downloads import as_csv


def _ranking(route: str, view: View, name: str, **fixed: Any) -> list[URLPattern]:
    return [path(f"{route}csv/", as_csv(view), fixed, f"{name}-csv"), path(route, view, fixed, name)]


lists = [
    *_ranking("", rankings.solved_deals, "leaderboard"),
    *_ranking("players/", players.player_ranking, "player-ranking"),
    *_ranking("<slug:variant>/<str:slug>/", rankings.deal_ranking, "ranking-number", **NUMBER),
    *_ranking("<slug:variant>/shuffle/<str:slug>/", rankings.deal_ranking, "ranking-shuffle", **SHUFFLE),
]

urlpatterns = [
    path("leaderboard/", include(lists)),
    path("replays/", RedirectView.as_view(pattern_name="leaderboard"), name="replays"),
    path("replays/compare/", comparing.compare, name="compare"),
    path("replays/<int:pk>/", replay.replay, name="replay"),
    path("replays/<int:pk>/moves/", replay.replay, {"download": True}, name="replay-moves"),
    path("<slug:variant>/next/", in_order.next_deal, name="next-deal"),
    path("<slug:variant>/progress/", progress.progress_page, name="progress"),
]
