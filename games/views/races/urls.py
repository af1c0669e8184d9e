from django.urls import include, path

from games.views.common.limits import MOVES, NEW_ROOMS, limited

from . import challenges, rooms

races = [
    path("", limited(rooms.races_page, NEW_ROOMS), name="races"),
    path("<slug:key>/", rooms.room_page, name="room"),
    path("<slug:key>/standing/", rooms.poll, name="room-standing"),
    path("<slug:key>/table/", limited(rooms.race_table, MOVES), name="race-table"),
    path("<slug:key>/replays/<int:pk>/", rooms.replay, name="race-replay"),
]

urlpatterns = [
    path("races/", include(races)),
    path("challenges/<int:pk>/<slug:signature>/", challenges.challenge_page, name="challenge"),
    path("challenges/<int:pk>/<slug:signature>/picture.png", challenges.picture, name="challenge-picture"),
]
