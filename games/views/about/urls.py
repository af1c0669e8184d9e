from django.urls import path

from . import page

urlpatterns = [path("about/", page.about, name="about")]
