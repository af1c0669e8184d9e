"""Winning games quickly, and reading what the leaderboard says of them."""

import hashlib
import re
import secrets
from html import unescape

from django.template.loader import render_to_string
from django.test import Client

from games import leaderboard, play, players
from games.deals import dealing
from games.engine import rules_for, shuffled
from games.formats.snapshot import pack_cards
from games.leaderboard import rebuilding, standings, streaks
from games.leaderboard.weeks import this_week
from games.models import Deal, Game, Player, SolvedCount, SolvedDeal, Standing, Win, WinStreak
from games.views.play.panels import notice_context
from tests.lines import WINS

DEAL, RANKING = "/eight-off/2/", "/leaderboard/eight-off/2/"
# It wins with kings only too.
LINE, MOVES = "2h 4a 6e 6f 16 8g 1b 4f 4k a1 7a 76 2a 3b 31 3c 8d", 68
LINES = {"eight-off": LINE, "bakers-game": WINS["bakers-game", 2]}
DETOURS = {"eight-off": "ak ka", "bakers-game": "ad da"}


def guest(name=None):
    """A stored player, with a browser as `client`."""
    token = secrets.token_hex(16)
    player = players.stored(Player(guest_key=hashlib.sha256(token.encode()).hexdigest()))
    if name:
        player.name = name
        player.save()
    player.client = Client()
    player.client.cookies["guest"] = token
    return player


def deal_of(variant="eight-off"):
    return dealing.stored(dealing.numbered(rules_for(variant), 2))


def new_deal(variant="eight-off", number=None):
    """Another deal, with the cards of the one that we can win."""
    address = (
        {"source": "number", "slug": number}
        if number
        else {"source": "shuffle", "slug": dealing.random_token()}
    )
    return Deal.objects.create(variant=variant, number=number, cards=pack_cards(shuffled(2)), **address)


class Referee:
    def __init__(self, clock):
        self.clock = clock

    def almost_win(self, player, variant="eight-off", detours=0, pace=1, deal=None, **options):
        """A game, and the move that wins it. A detour adds two moves; `pace` is in seconds a move."""
        game = play.open_deal(player, deal or deal_of(variant), rules_for(variant, **options))
        *moves, last = LINES[variant].split()
        for move in moves[:2] + DETOURS[variant].split() * detours + moves[2:]:
            play.move(game, move)
            self.clock.advance(seconds=pace)
        return game, last

    def win(self, player=None, *details, **more):
        game, last = self.almost_win(player or guest(), *details, **more)
        play.move(game, last)
        return Win.objects.filter(game=game).first()

    def lose(self, player, variant="eight-off", deal=None):
        game = play.open_deal(player, deal or deal_of(variant), rules_for(variant))
        play.move(game, LINES[variant].split()[0])
        play.give_up(game)
        self.clock.advance(seconds=1)
        return game

    def result(self, game):
        """The words of the panel that ends the game."""
        return text_of(_panel(game).partition("<template")[0])

    def screen(self, game):
        """Those that are in view before its link is pressed."""
        return text_of(_panel(game).partition("<details")[0])


def _panel(game):
    return render_to_string("play/_result.html", {"game": game, **notice_context(game)})


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub("</d[td]>", " ", html))).split())


def words(response):
    return text_of(response.text)


def listed(address, client=None):
    response = (client or Client()).get(address)
    assert response.status_code == 200
    return [row for _, row in response.context["page"].rows]


def rows_of(model):
    fields = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
    return sorted(model.objects.values_list(*fields), key=str)


def summaries():
    """All that is derived from the wins."""
    return rows_of(Win), rows_of(SolvedDeal), rows_of(SolvedCount)


def assert_summaries_stand():
    """Thrown away and worked out afresh, they are what they were."""
    leaderboard.finish_pending()
    kept = summaries()
    SolvedDeal.objects.all().delete()
    SolvedCount.objects.all().delete()
    Win.objects.update(best_by_moves=False, best_by_time=False, daily_entry=False)
    for player in Player.objects.all():
        leaderboard.refresh_player(player)
    leaderboard.finish_pending()
    assert summaries() == kept


def assert_standings_stand():
    """The same for streaks and standings, too. A streak is first brought up to any help taken since."""
    assert_summaries_stand()
    for player, variant, options in Game.objects.values_list("player", "variant", "options").distinct():
        if streaks.advance(player, variant, options):
            standings.update_streaks(player)
    Standing.objects.exclude(week__in=["", this_week()]).delete()
    kept = rows_of(WinStreak), rows_of(Standing)
    Standing.objects.exclude(measure="puzzles").delete()
    for player in Player.objects.all():
        rebuilding._rebuild_standings(player.pk)
    assert (rows_of(WinStreak), rows_of(Standing)) == kept
