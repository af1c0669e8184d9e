from django.urls import include, path

from .views import lobby, player, preferences, saved_games, table

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.new_deal, name="play"),
    path("settings/", preferences.settings_page, name="settings"),
    path("games/", saved_games.saved_games, name="saved-games"),
    path("games/<slug:key>/", table.game_table, name="game"),
    path("games/<slug:key>/remove/", saved_games.remove_game, name="remove-game"),
    path("account/", include("games.views.account_urls")),
    path("players/<int:pk>/", player.player_page, name="player"),
    path("", include("games.views.leaderboard_urls")),
    path("", include("games.views.coach_urls")),
    path("", include("games.views.file_urls")),
    # These take any first word for the name of a game, so they come last.
    path("<slug:variant>/", lobby.new_deal, name="new-deal"),
    path("<slug:variant>/rules/", lobby.rules_page, name="rules"),
    path("<slug:variant>/<str:slug>/", table.deal_table, {"source": "number"}, name="deal-number"),
    path("<slug:variant>/shuffle/<str:slug>/", table.deal_table, {"source": "shuffle"}, name="deal-shuffle"),
    path("<slug:variant>/custom/<str:slug>/", table.deal_table, {"source": "custom"}, name="deal-custom"),
]
