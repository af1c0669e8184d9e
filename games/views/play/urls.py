from django.urls import path

from games.views.common.routes import CUSTOM, NUMBER, SHUFFLE

from . import lobby, saved_games, table

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.new_deal, name="play"),
    path("games/", saved_games.saved_games, name="saved-games"),
    path("games/<slug:key>/", table.game_table, name="game"),
    path("games/<slug:key>/remove/", saved_games.remove_game, name="remove-game"),
    # These take any first word for the name of a game, so they come last.
    path("<slug:variant>/", lobby.new_deal, name="new-deal"),
    path("<slug:variant>/rules/", lobby.rules_page, name="rules"),
    path("<slug:variant>/<str:slug>/", table.deal_table, NUMBER, name="deal-number"),
    path("<slug:variant>/shuffle/<str:slug>/", table.deal_table, SHUFFLE, name="deal-shuffle"),
    path("<slug:variant>/custom/<str:slug>/", table.deal_table, CUSTOM, name="deal-custom"),
]
