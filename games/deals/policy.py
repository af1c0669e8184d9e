"""The one gate through which verdicts, lines and hidden cards leave, and what marks a deal.

Nothing else decides these. A feature states its facts on the rows, and the answers follow:

- a daily has a `Daily`, and a puzzle a `Puzzle`;
- a race sets its deal's `opens_at` and `closes_at`, and plays games of `Game.Mode.RACE`;
- a position taken from another deal has that deal as its `origin`.
"""

from __future__ import annotations

from datetime import timedelta
from enum import Enum, auto
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import players
from games.engine import Position, Rules
from games.engine.catalogue import GAMES, rules_from_key
from games.formats.snapshot import unpack
from games.models import Assistance, Daily, Deal, Game, Player, Puzzle, Win

from . import dealing, lookalikes

RECENT_GAMES = 30


class Help(Enum):
    PLAY = auto()  # a new game, which shows what its moves turn up
    VERDICT = auto()  # the deal's, with its difficulty and par
    REVIEW_OF_WIN = auto()
    HINT = auto()  # also the odds and the way back
    LAMP = auto()
    REVIEW = auto()  # of a game that was lost
    SOLVER = auto()  # a whole solution, or an analysis
    IMPORT = auto()  # trying moves that the player brings, which can turn up hidden cards
    EXPORT = auto()  # a game as text, hidden cards included
    MOVES = auto()  # the player's own moves as text
    REPLAY = auto()  # another player's moves


class Withheld(Exception):
    """Says what the player must wait for."""

    status = 403


# The help that marks a deal, and the reason that is stored.
_MARKS = {
    Help.HINT: Assistance.Reason.HINT,
    Help.LAMP: Assistance.Reason.HINT,
    Help.REVIEW: Assistance.Reason.SOLVER,
    Help.SOLVER: Assistance.Reason.SOLVER,
    Help.IMPORT: Assistance.Reason.SOLUTION,
    Help.EXPORT: Assistance.Reason.EXPORT,
    Help.REPLAY: Assistance.Reason.REPLAY,
}
# The rest could be passed on to others, and so waits for the end of the day.
_ON_A_DAILY = {Help.PLAY, Help.VERDICT, Help.REVIEW_OF_WIN, Help.HINT, Help.LAMP, Help.REVIEW}


class Access:
    """One player's access to one deal, under these rules. Neither need have a row yet.

    `require` asks whether help is allowed, `grant` takes it, and `has` says whether it may be shown now.
    """

    def __init__(self, player: Player, deal: Deal, rules: Rules, game: Game | None = None) -> None:
        self.player, self.deal, self.rules, self._game = player, deal, rules, game

    @classmethod
    def to(cls, game: Game) -> Access:
        return cls(game.player, game.deal, game.rules, game)

    @cached_property
    def opening(self) -> Position:
        return self.deal.opening(self.rules)

    @property
    def is_marked(self) -> bool:
        """Whether the player has had help with the deal. The mark outlives any one game."""
        player, deal = self.player, self.deal
        return bool(player.pk and deal.pk) and Assistance.objects.filter(player=player, deal=deal).exists()

    def why_withheld(self, wanted: Help) -> str:
        """Empty if the player may have this help."""
        if (game := self._game) and game.paused and wanted is not Help.VERDICT:
            return _("The game is paused, and its cards are put away. Resume it first.")
        if (game and game.goal_key and not game.is_over) or self._is_untried_puzzle:
            return _("This is a puzzle's position. There is no help with it until you have tried the puzzle.")
        for deal in self._contests:
            if _is_racing(deal):
                return _(
                    "This deal is in a race. Help, exports and other games of it wait until the race is over."
                )
            if wanted not in _ON_A_DAILY:
                return _(
                    "This is a daily deal. Its solutions, exports and replays wait until its day ends, "
                    "at midnight UTC."
                )
            tried = Game.objects.of(self.player).on(deal).exclude(status=Game.Status.PLAYING)
            if deal != self.deal and not tried.exists():
                return _("These are the cards of a daily deal. Win the daily or give it up first.")
            if wanted is Help.LAMP and not self.is_marked:
                return _("Checking if you can still win would cost your rank. It begins after a hint.")
        return ""

    def require(self, wanted: Help) -> None:
        """Raises Withheld."""
        if cause := self.why_withheld(wanted):
            raise Withheld(cause)

    def has(self, wanted: Help) -> bool:
        """Whether it is allowed, and either costs nothing or has been granted."""
        if self.why_withheld(wanted):
            return False
        # The verdict on a position copied from a game would be a lamp for nothing.
        costs = wanted in _MARKS or (wanted is Help.VERDICT and bool(self.deal.board and self._copied))
        is_free = wanted is Help.EXPORT and not self.rules.hides_cards
        return is_free or not costs or self.is_marked

    def grant(self, wanted: Help) -> tuple[Player, Deal]:
        """Require the help and mark the deal, and any that it was copied from. Returns both, stored.

        Call it from a POST, before doing anything whose outcome depends on hidden cards: a refusal tells too.
        """
        self.require(wanted)
        self.player, self.deal = players.stored(self.player), dealing.stored(self.deal)
        if wanted in _MARKS:
            self._mark(wanted, self.deal)
        return self.player, self.deal

    def grant_on_sources(self, wanted: Help) -> Player:
        """As `grant`, for a board that must not be stored: it marks only the deals that it copies."""
        self.require(wanted)
        self.player = players.stored(self.player)
        self._mark(wanted)
        return self.player

    def _mark(self, wanted: Help, *more: Deal) -> None:
        numbers = self._board.numbers() if self._is_upload and not self.is_marked else []
        numbered = [dealing.numbered(self.rules, number) for number in numbers]
        for deal in (*self._contests, *self._copied, *numbered, *more):
            Assistance.objects.get_or_create(
                player=self.player, deal=dealing.stored(deal), defaults={"reason": _MARKS[wanted]}
            )

    @cached_property
    def _lineage(self) -> list[Deal]:
        """The deal, then the one that it was reached in, and so on."""
        deals = [self.deal]
        while deals[-1].origin:
            deals.append(deals[-1].origin)
        return deals

    @property
    def _is_upload(self) -> bool:
        return self._lineage[-1].source == Deal.Source.CUSTOM

    @cached_property
    def _board(self) -> lookalikes.Board:
        return lookalikes.Board(self._lineage[-1].opening(self.rules))

    @cached_property
    def _contests(self) -> list[Deal]:
        """The open dailies and races that help with this deal would give away."""
        first = self._lineage[-1]
        if first.source == Deal.Source.SHUFFLE:
            # Its cards are no other deal's.
            return list(open_contests().filter(pk=first.pk)) if first.pk else []
        rivals = open_contests() if self._is_upload else open_contests().filter(number=first.number)
        return [each for each in rivals if each == first or self._comes_from(each)]

    @cached_property
    def _copied(self) -> list[Deal]:
        """The deals that it was taken from, or that the player has lately played and it looks like."""
        recent = Game.objects.of(self.player).order_by("-pk").select_related("deal")[:RECENT_GAMES]
        played = {game.deal for game in recent} if self._is_upload else set()
        alike = (each for each in played if each.source != Deal.Source.CUSTOM and self._comes_from(each))
        return [*self._lineage[1:], *alike]

    @cached_property
    def _is_untried_puzzle(self) -> bool:
        if not self._is_upload:
            return False
        puzzles = (
            Puzzle.objects.exclude(tries__player=self.player) if self.player.pk else Puzzle.objects.all()
        )
        if self.deal.pk and Puzzle.objects.filter(deal=self._lineage[-1]).exists():
            puzzles = puzzles.filter(deal=self._lineage[-1])
        rows = puzzles.values_list("deal__board", "deal__variant", "options")
        return any(self._board.is_near(unpack(board, rules_from_key(*kind))) for board, *kind in rows)

    def _comes_from(self, deal: Deal) -> bool:
        """In any game: Baker's Game is laid out as FreeCell is, and its wins are wins in FreeCell."""
        rules = self.rules if deal.variant == self.rules.key else GAMES[deal.variant]
        return self._board.comes_from(deal.opening(rules))


def open_contests() -> QuerySet[Deal]:
    """The deals that players are competing on, or soon will: dailies whose day has not ended, and races."""
    dailies = Daily.objects.not_ended().values("deal")
    races = Deal.objects.filter(closes_at__gt=timezone.now()).values("pk")
    return Deal.objects.filter(Q(pk__in=dailies) | Q(pk__in=races))


def games_withheld(player: Player) -> QuerySet[Game]:
    """The player's games whose moves may not be exported yet."""
    contests = open_contests()
    copies = Q(deal__source=Deal.Source.CUSTOM) | Q(deal__number__in=contests.values("number"))
    # No contest is known for longer than this before it ends.
    lately = Q(played_at__gt=timezone.now() - timedelta(days=2))
    games = Game.objects.of(player).filter(Q(deal__in=contests) | (copies & lately)).select_related("deal")
    withheld = [each.pk for each in games if Access(player, each.deal, each.rules).why_withheld(Help.MOVES)]
    return games.filter(pk__in=withheld)


def merge_marks(guest: Player, account: Player) -> None:
    """Give the guest's marks to the account. Of two on one deal, the earlier stands."""
    marks = Assistance.objects.filter(player__in=[guest, account])
    earlier = marks.filter(deal=OuterRef("deal"), pk__lt=OuterRef("pk"))
    Assistance.objects.filter(
        pk__in=list(marks.filter(Exists(earlier)).values_list("pk", flat=True))
    ).delete()
    marks.update(player=account)


def won_after_help(player: Player) -> QuerySet[Win]:
    """Wins listed as without help, though a mark that has since become the player's is older."""
    older = Assistance.objects.filter(player=player, deal=OuterRef("deal"), given_at__lt=OuterRef("won_at"))
    return Win.objects.filter(Exists(older), player=player, assisted=False)


def require_visible(deal: Deal) -> None:
    """Raises Withheld where not even the face-up cards may be shown yet."""
    if deal.opens_at and timezone.now() < deal.opens_at:
        raise Withheld(_("This deal is in a race that has not started. Its cards are secret until then."))


def mode_of_new_game(player: Player, deal: Deal, rules: Rules, wanted: Game.Mode) -> Game.Mode:
    """Raises Withheld where the game would be practice for a daily, a race or a puzzle."""
    if wanted not in (Game.Mode.RACE, Game.Mode.PUZZLE):
        Access(player, deal, rules).require(Help.PLAY)
    # A board may be one move from a win, and whoever made a deck knows its order.
    is_unranked = deal.source == Deal.Source.CUSTOM and wanted == Game.Mode.STANDARD
    return Game.Mode.PRACTICE if is_unranked else wanted


def may_pause(game: Game) -> bool:
    """Whether the clock may be stopped, by Pause or by leaving. It runs no query."""
    return game.mode != Game.Mode.RACE


def _is_racing(deal: Deal) -> bool:
    return deal.closes_at is not None and timezone.now() < deal.closes_at
