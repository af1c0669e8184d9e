from django.urls import path

from games.views.common.limits import MOVES, NEW_GAMES, limited
from games.views.common.routes import CUSTOM, NUMBER, SHUFFLE

from . import installing, lobby, saved_games, styles, table

# The first move at a deal's address starts a game.
deal_table = limited(
    table.deal_table, MOVES, instead=lambda request: NEW_GAMES if request.POST.get("version") == "0" else None
)
game_route = path("games/<slug:key>/", limited(table.game_table, MOVES), name="game")

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("robots.txt", lobby.robots, name="robots"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("tables.css", styles.tables, name="tables-stylesheet"),
    path("offline/", installing.offline, name="offline"),
    path("play/", lobby.new_deal, name="play"),
    path("star/", lobby.star, name="star"),
    path("games/", saved_games.saved_games, name="saved-games"),
    path("games/<slug:key>/remove/", saved_games.remove_game, name="remove-game"),
    # These take any first word for the name of a game, so they come last.
    path("<slug:variant>/", lobby.new_deal, name="new-deal"),
    path("<slug:variant>/winnable/", lobby.awaited_deal, name="awaited-deal"),
    path("<slug:variant>/<str:slug>/", deal_table, NUMBER, name="deal-number"),
    path("<slug:variant>/shuffle/<str:slug>/", deal_table, SHUFFLE, name="deal-shuffle"),
    path("<slug:variant>/custom/<str:slug>/", deal_table, CUSTOM, name="deal-custom"),
]
