"""Playing through Django's test client, as htmx does."""

import re
from html import unescape

from django.test import Client

from games.deals import dealing
from games.engine.catalogue import options_key
from games.models import Game
from games.players import preferences
from tests.markup import collapsed


class Seat:
    """One tab at one table. Seats that share a `client` are one player."""

    def __init__(self, url="/freecell/617/", client=None, autoplay=True):
        self.client = client or Client()
        if not autoplay:
            self.client.post("/settings/", preferences.DEFAULTS | {"autoplay": False})
        self.read(self.client.get(url))

    def read(self, response):
        self.response, self.html = response, collapsed(response.text)
        if board := re.search(r'<div class="board"([^>]*)>', self.html):
            self.state = {
                name: unescape(value) for name, value in re.findall(r'data-(\S+)="([^"]*)"', board[1])
            }
        return response

    def post(self, **fields):
        usual = {"version": self.state["version"], "attempt": self.state["attempt"]}
        return self.read(self.client.post(self.state["url"], usual | fields, headers={"HX-Request": "true"}))

    def play(self, text):
        """Moves and controls, as in "3a 32 undo". Each must be accepted."""
        for word in text.split():
            is_control = word in ("undo", "redo", "restart", "finish", "pause", "resume", "give-up")
            response = self.post(**{"do" if is_control else "move": word})
            assert response.status_code == 200, (word, self.state["words"])
        return self

    @property
    def game(self):
        return Game.objects.get(key=self.state["url"].split("/")[2])

    @property
    def piles(self):
        """The face-up cards on the page."""
        chunks = self.html.split('data-pile="')[1:]
        return {chunk.split('"')[0]: re.findall(r'data-card="(..)"', chunk) for chunk in chunks}


def board_url(position):
    """The address of a game that starts from this position."""
    return dealing.from_board(position).url(options_key(position.rules))
