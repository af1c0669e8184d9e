from django.urls import path

from . import choosing, scripts

urlpatterns = [
    path("language/", choosing.language_page, name="language"),
    path("words.js", scripts.words, name="script-words"),
]
