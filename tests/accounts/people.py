"""What visitors do, through Django's test client."""

from django.test import Client

from tests.lines import WINS
from tests.seat import Seat

PASSWORD = "four aces and a king"


def sign_up(name="Ada", client=None, **fields):
    client = client or Client()
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    response = client.post("/account/sign-up/", {"username": name} | passwords | fields)
    assert response.status_code == 302, response.context["form"].errors
    return client


def try_signing_in(client, name="Ada", password=PASSWORD, **extra):
    return client.post("/account/sign-in/", {"username": name, "password": password}, **extra)


def sign_in(name="Ada", client=None, password=PASSWORD):
    client = client or Client()
    assert try_signing_in(client, name, password).status_code == 302
    return client


def win(client=None, variant="bakers-game", number=2):
    return Seat(f"/{variant}/{number}/", client).play(WINS[variant, number])


def lose(client=None, variant="bakers-game", number=2):
    return Seat(f"/{variant}/{number}/", client).play(WINS[variant, number].split()[0] + " give-up")
