from django.urls import path
from django.views.generic import RedirectView

from . import player, preferences

urlpatterns = [
    path("settings/", preferences.settings_page, name="settings"),
    path("statistics/", player.own_page, name="statistics"),
    path("you/", player.own_page, name="you"),
    path("players/", RedirectView.as_view(pattern_name="player-ranking"), name="players"),
    path("players/<int:pk>/", player.player_page, name="player"),
]
