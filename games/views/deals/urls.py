from django.urls import include, path, re_path

from games.views.common.routes import GAME
from games.views.leaderboard.downloads import as_csv

from . import daily

DAY = r"(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})"

dailies = [
    path("", daily.dailies, name="daily"),
    re_path(f"^{DAY}/$", daily.dailies, name="daily-day"),
    re_path(f"^{DAY}/{GAME}/$", daily.daily_ranking, name="daily-ranking"),
    re_path(f"^{DAY}/{GAME}/csv/$", as_csv(daily.daily_ranking), name="daily-ranking-csv"),
    path("<slug:variant>/", daily.play_daily, name="play-daily"),
]

urlpatterns = [path("daily/", include(dailies))]
