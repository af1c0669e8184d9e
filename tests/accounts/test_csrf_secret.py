"""The CSRF secret of one user of a browser is of no use against the next."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.models import Game

from .people import PASSWORD
from .sending import OpenForm

SIGN_IN = {"username": "Ada", "password": PASSWORD}


@pytest.mark.parametrize(
    ("address", "fields", "was_signed_in"),
    [
        ("/account/sign-up/", {"username": "Bo", "password1": PASSWORD, "password2": PASSWORD}, False),
        ("/account/sign-in/", SIGN_IN, False),
        ("/admin/login/", SIGN_IN, False),
        ("/account/sign-out/", {}, True),
        ("/admin/logout/", {}, True),
    ],
)
def test_the_old_secret_is_refused_and_the_new_one_taken(address, fields, was_signed_in):
    client, ada = Client(), User.objects.create_superuser("Ada", password=PASSWORD)
    if was_signed_in:
        client.force_login(ada, "django.contrib.auth.backends.ModelBackend")
    table = OpenForm(client, "/freecell/617/", "deal-number", {"move": "2a"})
    client.post(address, fields)
    assert (table.send(scripts=False).status_code, Game.objects.count()) == (403, 0)
    assert (table.send().status_code, Game.objects.count()) == (200, 1)
