"""For a player and a deal: what may be seen, what help is allowed, and what marks the deal as assisted.

Nothing else decides these. A feature states its facts on the rows, and the answers follow:

- a daily has a `Daily`;
- a race sets its deal's `opens_at` and `closes_at`, and plays games of `Game.Mode.RACE`;
- a position taken from another deal has that deal as its `origin`.
"""

from __future__ import annotations

from enum import Enum, auto

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import players
from games.engine import Rules
from games.models import Assistance, Daily, Deal, Game, Player

from . import dealing, lookalikes

RECENT_GAMES = 30


class Help(Enum):
    HINT = auto()  # also the lamp, the odds and the way back
    REVIEW = auto()  # of a game that was lost
    SOLVER = auto()  # a whole solution
    IMPORT = auto()  # trying moves that the player brings, which can turn up hidden cards
    EXPORT = auto()  # a game as text; only its hidden cards mark the deal
    REPLAY = auto()  # another player's moves


class Withheld(Exception):
    """Says what the player must wait for."""

    status = 403


_REASONS = {
    Help.HINT: Assistance.Reason.HINT,
    Help.REVIEW: Assistance.Reason.SOLVER,
    Help.SOLVER: Assistance.Reason.SOLVER,
    Help.IMPORT: Assistance.Reason.SOLUTION,
    Help.EXPORT: Assistance.Reason.EXPORT,
    Help.REPLAY: Assistance.Reason.REPLAY,
}
_WON, _ENDED = (Game.Status.WON,), (Game.Status.WON, Game.Status.GIVEN_UP)
_NO_COACH = "This is today's daily: there is no coach until you have won it or given up."
_NO_TEXT = "This is a daily deal. Its exports and solutions wait until you win it or its day ends (UTC)."
# Until a daily's day ends: the results of the player's own that open each help, and what is said till then.
_ON_A_DAILY = {
    Help.HINT: (_ENDED, _NO_COACH),
    Help.REVIEW: (_ENDED, _NO_COACH),
    Help.SOLVER: (_WON, "This is a daily deal. Its solution is kept back until you win it or its day ends."),
    Help.IMPORT: (_WON, _NO_TEXT),
    Help.EXPORT: (_WON, _NO_TEXT),
    Help.REPLAY: (
        (),
        "This is today's daily. Other players' replays open when the day ends, at midnight UTC.",
    ),
}
_IN_A_RACE = "This deal is in a race. There is no coach, export or replay until the race is over."
_IN_A_PUZZLE = "There is no help with a puzzle. Give up to see its answer."
_PAUSED = "The game is paused, and its cards are put away. Resume it first."


class Access:
    """One player's access to one deal, under these rules. Neither need have a row yet."""

    def __init__(self, player: Player, deal: Deal, rules: Rules, *, barred: str = "") -> None:
        """`barred` says why the state of a game rules out all help."""
        self.player, self.deal, self.rules, self.barred = player, deal, rules, barred

    @classmethod
    def to(cls, game: Game) -> Access:
        barred = _PAUSED if game.paused else _IN_A_PUZZLE if game.goal_key and not game.is_over else ""
        return cls(game.player, game.deal, game.rules, barred=barred)

    @property
    def is_marked(self) -> bool:
        """Whether the player has had help with the deal. The mark outlives any one game."""
        player, deal = self.player, self.deal
        return bool(player.pk and deal.pk) and Assistance.objects.filter(player=player, deal=deal).exists()

    @property
    def sees_every_card(self) -> bool:
        return not self.rules.hides_cards or self.is_marked

    def why_withheld(self, wanted: Help) -> str:
        """Empty if the player may have this help."""
        if self.barred:
            return self.barred
        opened_by, words = _ON_A_DAILY[wanted]
        for deal in self._contests():
            if _is_racing(deal):
                return _IN_A_RACE
            if not Game.objects.of(self.player).on(deal).filter(status__in=opened_by).exists():
                return words
        return ""

    def require(self, wanted: Help) -> None:
        """Raises Withheld."""
        if cause := self.why_withheld(wanted):
            raise Withheld(cause)

    def grant(self, wanted: Help) -> tuple[Player, Deal]:
        """Require the help and mark the deal, and any that it was copied from. Returns both, stored.

        Call it from a POST, before doing anything whose outcome depends on hidden cards: a refusal tells too.
        """
        self.require(wanted)
        self.player, self.deal = players.stored(self.player), dealing.stored(self.deal)
        if not self.is_marked:
            for deal in (*self._originals(), self.deal):
                Assistance.objects.get_or_create(
                    player=self.player, deal=dealing.stored(deal), defaults={"reason": _REASONS[wanted]}
                )
        return self.player, self.deal

    def _contests(self) -> list[Deal]:
        """The open dailies and races that help with this deal would give away."""
        deal = self.deal
        if deal.source == Deal.Source.SHUFFLE:
            # Its cards are no other deal's.
            return list(open_contests().filter(pk=deal.pk)) if deal.pk else []
        if deal.source == Deal.Source.NUMBER:
            rivals = open_contests().filter(number=deal.number)
            return [each for each in rivals if each == deal or self._copied_from([each])]
        contests, origins = list(open_contests()), _origins(deal)
        return [each for each in contests if each in origins] or self._copied_from(contests)

    def _originals(self) -> list[Deal]:
        if self.deal.source != Deal.Source.CUSTOM:
            return []
        played = [game.deal for game in Game.objects.of(self.player).listed()[:RECENT_GAMES]]
        numbered = lookalikes.numbered_like(self.deal.opening(self.rules))
        return [*_origins(self.deal), *numbered, *self._copied_from([*played, *open_contests()])]

    def _copied_from(self, deals: list[Deal]) -> list[Deal]:
        return lookalikes.resembling(self.deal.opening(self.rules), deals) if deals else []


def open_contests() -> QuerySet[Deal]:
    """The deals that players are competing on, or soon will: dailies whose day has not ended, and races."""
    dailies = Daily.objects.not_ended().values("deal")
    races = Deal.objects.filter(closes_at__gt=timezone.now()).values("pk")
    return Deal.objects.filter(Q(pk__in=dailies) | Q(pk__in=races))


def games_withheld(player: Player) -> QuerySet[Game]:
    """The player's games whose moves may not be exported yet."""
    games = Game.objects.of(player).filter(deal__in=open_contests())
    won = games.filter(status=Game.Status.WON).values("deal")
    return games.filter(Q(deal__closes_at__gt=timezone.now()) | ~Q(deal__in=won))


def require_visible(deal: Deal) -> None:
    """Raises Withheld where not even the face-up cards may be shown yet."""
    if deal.opens_at and timezone.now() < deal.opens_at:
        raise Withheld("This deal is in a race that has not started. Its cards are secret until then.")


def mode_of_new_game(deal: Deal, wanted: Game.Mode) -> Game.Mode:
    """Raises Withheld: until a race is over, a second game of its deal would be a look at hidden cards."""
    if wanted != Game.Mode.RACE and any(map(_is_racing, [deal, *_origins(deal)])):
        raise Withheld("This deal is in a race. It can be played by itself once the race is over.")
    # A board may be one move from a win, and whoever made a deck knows its order.
    is_unranked = deal.source == Deal.Source.CUSTOM and wanted == Game.Mode.STANDARD
    return Game.Mode.PRACTICE if is_unranked else wanted


def may_pause(game: Game) -> bool:
    """Whether the clock may be stopped, by Pause or by leaving. It runs no query."""
    return game.mode != Game.Mode.RACE


def _is_racing(deal: Deal) -> bool:
    return deal.closes_at is not None and timezone.now() < deal.closes_at


def _origins(deal: Deal) -> list[Deal]:
    origins = []
    while origin := deal.origin:
        origins.append(deal := origin)
    return origins
