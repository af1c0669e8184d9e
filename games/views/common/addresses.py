"""Reading rules, deals and games out of a request. What cannot be read raises Problem."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games import play
from games.deals import dealing
from games.engine import BadDealNumber, BadOption, InvalidPosition, Rules, rules_for
from games.engine.catalogue import OPTIONS, options_key
from games.engine.errors import UnknownGame
from games.engine.words import together
from games.formats.numbers import read_deal_number
from games.models import Deal, Game
from games.models.game import options_query

from .problems import Problem
from .visitor import is_visitor, player_of

LONGEST_TITLE = 80


class GameOptions(NamedTuple):
    """The rules and the scoring that an address asks for."""

    rules: Rules
    scoring_key: str

    @property
    def query(self) -> str:
        return options_query(options_key(self.rules), self.scoring_key)

    @property
    def new_deal_url(self) -> str:
        """A bare address means the options that the visitor last chose, so this one names even the usual."""
        usual = [f"{option.key}={self.rules.chosen(option).text}" for option in self.rules.options]
        usual += [f"scoring={scoring.key}" for scoring in self.rules.scorings[:-1]]
        query = self.query or "".join(usual[:1])
        return reverse("new-deal", args=[self.rules.key]) + (query and f"?{query}")


def whole_number(text: str, otherwise: int | None = None) -> int | None:
    """A count from a form, or `otherwise` if it is not one that a column could hold."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else otherwise


def options_from(variant: str, query: Mapping[str, Any]) -> GameOptions:
    """Parameters that are no game's option are ignored: links gather them as they are shared."""
    given = {option.key: query[option.key] for option in OPTIONS if option.key in query}
    try:
        rules = rules_for(variant, **given)
    except BadOption as error:
        raise Problem(404 if isinstance(error, UnknownGame) else 400, error) from error
    if not (wanted := query.get("scoring")):
        return GameOptions(rules, "")
    for scoring in rules.scorings:
        if scoring.key == wanted:
            return GameOptions(scoring.adapt(rules), "" if scoring is rules.scorings[0] else scoring.key)
    if offered := ", ".join(scoring.key for scoring in rules.scorings):
        cause = _("{game} has no scoring “{given}”. It offers: {offered}.")
    else:
        cause = _("{game} has no scoring.")
    raise Problem(400, cause.format(game=rules.name, given=wanted[:20], offered=offered))


def deal_from(rules: Rules, source: str, slug: str) -> Deal:
    if source == Deal.Source.NUMBER:
        try:
            return dealing.numbered(rules, read_deal_number(slug))
        except BadDealNumber as error:
            raise Problem(404, error) from error
    if len(slug) == dealing.TOKEN_LENGTH and slug.isascii() and slug.isalnum():
        if source == Deal.Source.SHUFFLE:
            return dealing.secret_shuffle(rules, slug)
        if deal := dealing.custom(rules, slug):
            return deal
    raise Problem(404, _("No deal has this address. Check that the whole link was copied."))


def game_at_deal(request: HttpRequest, variant: str, source: str, slug: str) -> Game:
    """The visitor's game in progress at a deal's address, or a new one with no row."""
    game = game_with_options(request, options_from(variant, request.GET), source, slug)
    if not game.pk and source == Deal.Source.CUSTOM:
        game.title = _as_title(request.GET.get("title", ""))
        game.part = whole_number(request.GET.get("part", ""))
        game.start_url = named_url(game.deal, game.query, game.title, game.part)
    return game


def named_url(deal: Deal, query: str, title: str, part: int | None = None) -> str:
    """The address of an uploaded deck or board, with what `Game.name` is made from."""
    facts = {"title": _as_title(title), "part": part}
    named = urlencode({name: value for name, value in facts.items() if value not in ("", None)})
    return deal.url("&".join(filter(None, [query, named])))


def _as_title(text: str) -> str:
    title = "".join(filter(str.isprintable, text))
    return title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…"


def game_with_options(request: HttpRequest, options: GameOptions, source: str, slug: str) -> Game:
    rules, scoring_key = options
    try:
        return play.open_deal(player_of(request), deal_from(rules, source, slug), rules, scoring_key)
    except InvalidPosition as error:
        raise Problem(400, together([_("This board does not fit those options."), error])) from error


def own_game(request: HttpRequest, key: str) -> Game:
    if (game := play.read_game(key)) and is_visitor(request, game.player):
        return game
    raise Problem(404, _("You have no game at this address. If it is in your account, sign in first."))
