"""What the table shows besides its cards, gathered from the features that have something to say there."""

from typing import Any

from django.http import HttpRequest, QueryDict

from games import leaderboard
from games.coach import advice, difficulty, verdict
from games.deals import daily
from games.deals.policy import Access
from games.engine import Rules, legal_moves, narration
from games.engine.deals import LAST_DEAL
from games.engine.words import sentence
from games.leaderboard import streaks
from games.learn import guide
from games.models import Game, Puzzle
from games.play.table import DEAD_MANS_HAND, Table
from games.players import preferences
from games.puzzles import ratings
from games.races.panels import challenge_result, race_result, rivals
from games.solver import Verdict
from games.views.coach.questions import strip_context
from games.views.common.addresses import GameOptions
from games.views.leaderboard.in_order import next_url
from games.views.leaderboard.result import result_context

# These say something new after every move.
GUIDED_MODES = (Game.Mode.LESSON, Game.Mode.PUZZLE)


def _with_options(url: str, game: Game) -> str:
    return url + (game.query and f"?{game.query}")


def new_deal_url(game: Game) -> str:
    return GameOptions(game.rules, game.scoring_key).new_deal_url


def guide_context(game: Game) -> dict[str, Any]:
    if goal := game.goal:
        return {"goal": goal, "left": goal.moves - game.moves}
    lesson = guide.lesson_in(game)
    # The lesson's idea is the reason for its move, so the coach's own is left out.
    shown = lesson.move and advice.suggestion(game, [lesson.move])._replace(
        words=str(sentence(narration.instruction(lesson.position, lesson.move)))
    )
    return {"lesson": lesson, "advice": shown, "new_deal": new_deal_url(game)}


def notice_context(game: Game) -> dict[str, Any]:
    """For whatever stops play: the end of the game, a pause, or no move left."""
    context: dict[str, Any] = {"new_deal": new_deal_url(game), "dead_mans_hand": DEAD_MANS_HAND}
    if not game.is_over:
        return context
    if game.mode == Game.Mode.PUZZLE:
        puzzle = Puzzle.objects.get(deal=game.deal_id)
        tries = ratings.tries_of(game.player)
        first = tries.filter(puzzle=puzzle, counted=True).first() if game.attempt == 1 else None
        before = first and (tries.filter(pk__lt=first.pk).last() or ratings.newcomer())
        return context | {
            "puzzle": puzzle,
            "first": first,
            "change": first and before and first.rating - before.rating,
        }
    if game.mode == Game.Mode.RACE:
        return context | race_result(game)
    analysis, number = verdict.tell(Access.to(game)).analysis, game.deal.number
    context["daily"] = shown = daily.of_deal(game.deal) if game.is_ranked else None
    if number and number < LAST_DEAL and not shown:
        context["next_url"] = next_url(game, number + 1)
        context["in_order"] = leaderboard.is_going_in_order(game)
    context["best"] = leaderboard.best_on_deal(game.player, game.deal, game.options)
    context |= challenge_result(game)
    context["is_impossible"] = analysis and analysis.verdict == Verdict.IMPOSSIBLE
    par = analysis.par if analysis and game.status == Game.Status.WON else 0
    return context | result_context(game) | {"par": par, "over_par": game.moves - par}


def page_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    """What the whole page needs besides the board."""
    game, position, rules = table.game, table.position, table.game.rules
    choices = [
        (str(move), narration.instruction(position, move), rules.label(move.source))
        for move in (legal_moves(position) if table.live else [])
    ]
    kept = {name: request.GET[name] for name in ("title", "part") if name in request.GET}
    return {
        "choices": choices,
        "carried_query": QueryDict(game.query).dict() | kept,
        "preferences_form": preferences.PreferencesForm(initial=preferences.of(game.player)),
        "is_confirming": request.GET.get("confirm") == "give-up" and "give-up" in table.allowed,
        "new_deal": new_deal_url(game),
        # The same at the deal's address and at the game's, so that unsent moves find their table.
        "table_key": f"{game.variant}/{game.deal.slug}/{game.query}/{game.attempt}",
        **options_context(rules, game.scoring_key),
        **strip_context(request, game),
        **rivals(game),
        **(_records(game) if game.is_ranked else {}),
    }


def options_context(rules: Rules, scoring_key: str) -> dict[str, Any]:
    """For play/_deal_form.html."""
    return {
        "rules": rules,
        "scoring_key": scoring_key,
        "chosen": [(option, rules.chosen(option)) for option in rules.options],
        "difficulties": preferences.DIFFICULTIES if difficulty.has_bands(rules) else None,
    }


def _records(game: Game) -> dict[str, Any]:
    shown = daily.of_deal(game.deal)
    return {
        "is_todays": bool(shown and shown.is_live),
        "streak": streaks.of(game.player, game.variant, game.options),
        "best": leaderboard.best_on_deal(game.player, game.deal, game.options),
    }
