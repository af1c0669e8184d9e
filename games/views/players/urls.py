from django.urls import path

from . import player, preferences

urlpatterns = [
    path("settings/", preferences.settings_page, name="settings"),
    path("players/<int:pk>/", player.player_page, name="player"),
]
