"""One request to the board: what it does to the tree, and the page that results.

Until the player has taken help with the deal, the board shows only the moves that its page supplies.
"""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import engine
from games.coach import analysis, jobs, searches, verdict
from games.coach.lines import continuation
from games.deals.policy import Access, Help
from games.engine import IllegalMove, narration
from games.engine.catalogue import options_key, options_label
from games.engine.moves import step
from games.engine.text import move_text
from games.formats import FormatError, read_move, write_moves
from games.models import Deal, Job, SolvedDeal, Win
from games.play.carrying import move_meant
from games.play.table import board_view
from games.players import preferences
from games.solver.odds import has_odds, has_unseen
from games.views.coach.asking_first import ask_first
from games.views.common.addresses import whole_number
from games.views.common.forms import CarriedField
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem

from . import listing
from .tree import Node, Tree
from .verdicts import Option, Value, Verdicts, label_of, mark, place_of

# Proxies refuse an address much longer than this. A longer tree is posted with each step.
LONGEST_QUERY = 7000


def board_url(deal: Deal, query: str = "") -> str:
    return reverse("analysis-board", args=[deal.variant, deal.source, deal.slug]) + (query and "?" + query)


def par_of(access: Access) -> str:
    """The coach's win of the deal, if it has one and the player may see it."""
    found, opening = access.has(Help.SOLVER) and verdict.tell(access).analysis, access.opening
    return write_moves((found and continuation(found, opening)) or [], opening)


class Board:
    """A page with more to say of its moves, such as a review, overrides the last few methods."""

    template = "coach/analysis/board.html"
    starts_with_par = False
    first_shown = 0  # where an address with no `at` opens

    def __init__(self, request: HtmxRequest, access: Access, given: str = "") -> None:
        self.request, self.access, self.path = request, access, request.path
        self.fields = request.POST if request.method == "POST" else request.GET
        self.kept = QueryDict(options_key(access.rules)).dict()  # what each step repeats
        self.tree = Tree(access.opening, given)
        self.node, self.words, self.tone = self.tree.root, "", ""

    def respond(self) -> HttpResponse:
        """Raises Withheld."""
        request, access, fields = self.request, self.access, self.fields
        is_post = request.method == "POST"
        # A step of a long tree is a post too, and takes no help.
        if takes_help := is_post and ("add" in fields or "longer" in fields or "at" not in fields):
            if question := ask_first(request, access, Help.SOLVER):
                return question
            access.grant(Help.SOLVER)
        if takes_help or (not request.htmx and "poll" not in fields and access.has(Help.SOLVER)):
            with suppress(jobs.Unavailable):
                verdict.ask_for_par(access, searches.MOST_EFFORT if takes_help and "longer" in fields else 1)
        self.verdicts = Verdicts(access, looks=fields.get("look") == "1")
        # In this order, so that a search which ends between the two is not missed.
        self.par_job = verdict.par_job(access)
        self.deal_facts = verdict.tell(access)
        self.read()
        if self.is_open:
            try:
                self._act()
            except (FormatError, IllegalMove) as error:
                self.words, self.tone = str(error), "refusal"
            except ValidationError as error:
                raise Problem(400, error.messages[0]) from error
        if (
            is_post
            and not (request.htmx or self.tone)
            and (address := self._address(self.path, self._state()))
        ):
            return redirect(address)
        return render(request, self.template, self._context())

    def read(self) -> Node:
        """Take in the request's moves, and return the position that it names."""
        tree, fields = self.tree, self.fields
        self.is_open = self.access.has(Help.SOLVER)
        try:
            # Why a move is illegal can name a hidden card, so the moves are not even read without help.
            if self.is_open:
                tree.read(fields.get("moves", ""))
        except (FormatError, IllegalMove) as error:
            raise Problem(400, _("These moves do not fit this deal. {cause}").format(cause=error)) from error
        if self.is_open and len(tree.nodes) == 1 and self.starts_with_par:
            tree.play(tree.root, par_of(self.access), "par")
        if (at := whole_number(wanted := fields.get("at") or str(self.first_shown))) is None:
            raise Problem(400, _("“{text}” is not the number of a move.").format(text=wanted[:20]))
        self.node = tree.nodes[at] if at < len(tree.nodes) else tree.root.end
        self.words = str(narration.report([self.node.step])) if self.node.step else ""
        return self.node

    def _act(self) -> None:
        fields, tree = self.fields, self.tree
        carried, text = CarriedField().to_python(fields.get("carry")), fields.get("move", "")
        position, wanted = self.node.position, fields.get("add", "")
        if carried or text:
            if move := move_meant(position, carried) if carried else read_move(text, position):
                self._make(move)
        elif wanted in ("par", "record"):
            self._compare(wanted)
        elif (number := whole_number(wanted)) is not None and number < len(tree.nodes):
            if line := self.winning_line(start := tree.nodes[number]):
                tree.play(start, line, "coach")
                self.node = start.child(line.split()[0]) or start
                self.words = str(narration.report([self.node.step])) if self.node.step else ""
        elif "remove" in fields and (first := self._removable()) and first.parent:
            tree.remove(first)
            self.node, self.words = first.parent, _("The variation is deleted.")

    def _make(self, move: engine.Move) -> None:
        steps = [step(self.node.position, move)]
        text = move_text(steps[0].move, steps[0].before)
        is_new, self.node = not self.node.child(text), self.tree.play(self.node, text)
        autoplays = preferences.of(self.access.player)["autoplay"]
        for automatic in engine.autoplay(self.node.position, steps[0].move)[1] if autoplays else ():
            # A line that is already there may send its cards home in its own time.
            if not (is_new or self.node.child(str(automatic))):
                break
            self.node = self.tree.play(self.node, str(automatic))
            steps += [self.node.step] if self.node.step else []
        self.words = str(narration.report(steps))

    def _compare(self, name: str) -> None:
        record = self._record()
        if not (line := par_of(self.access) if name == "par" else record and record.game.move_text()):
            self.words, self.tone = _("There is no such line to compare with yet."), "note"
            return
        self.node = self.tree.compare(self.node, line, name)
        if self.node.position.is_won:
            self.words, self.tone = _("The two lines are the same from start to finish."), "note"
        else:
            self.words = listing.parting(self.node)

    def _record(self) -> Win | None:
        """The fewest moves, without help if anyone has won so."""
        access = self.access
        rankings = SolvedDeal.objects.filter(deal=access.deal.pk, options=options_key(access.rules))
        best = (
            rankings.filter(fewest__player__hidden=False)
            .select_related("fewest")
            .order_by("assisted")
            .first()
        )
        return best.fewest if best and not access.why_withheld(Help.REPLAY) else None

    def _removable(self) -> Node | None:
        first = self.node.branch
        return first if first and first.number >= self.tree.given else None

    def _state(self) -> dict[str, str]:
        """A visitor who has yet to take help keeps the moves and the place that a link gave."""
        moves = self.tree.text() if self.is_open else self.fields.get("moves", "")
        at = self.node.number if self.is_open or not moves else self.fields.get("at", "0")
        state = self.kept | {"moves": moves, "look": "1" * self.verdicts.looks, "at": str(at)}
        return {name: value for name, value in state.items() if value}

    @staticmethod
    def _address(path: str, state: dict[str, str]) -> str:
        """Empty if it would be too long."""
        return f"{path}?{query}" if len(query := urlencode(state)) <= LONGEST_QUERY else ""

    def _context(self) -> dict[str, Any]:
        node, access, verdicts = self.node, self.access, self.verdicts
        refusal = self.is_open and verdicts.ask(
            node, longer="longer" in self.fields, is_poll="poll" in self.fields
        )
        job, options = verdicts.job(node), verdicts.options(node) if self.is_open else []
        pending = job if job and job.is_open else self.pending()
        is_fair, state = verdicts.is_fair(node), self._state()
        # They keep their places while they are filling in, so that none moves under the pointer.
        if not (job and job.is_open):
            options.sort(key=lambda option: option.rank)
        siblings = node.parent.children if node.parent else [node]
        shared = QueryDict(options_key(access.rules)).dict() | {"moves": self.tree.text(whole=True)}
        link = self.is_open and self._address(board_url(access.deal), shared | {"at": state["at"]})
        return {
            "board": self,
            "deal": access.deal,
            "options_label": options_label(access.rules),
            "play_url": access.deal.url(options_key(access.rules)),
            "node": node,
            "board_view": board_view(node.position, playable=self.is_open and not node.position.is_won),
            "picked": access.rules.named.get(self.fields.get("pick", "")),
            "state": state,
            "address": (address := self._address(self.path, state)),
            "forms": [
                *((name, "get" if address else "post") for name in ("steps", "act", "pick")),
                ("ask", "post"),
            ],
            "asks": "steps" if self.is_open else "ask",
            "link": link and self.request.build_absolute_uri(link),
            "withheld": access.why_withheld(Help.SOLVER),
            "steps": {
                "back": (node.parent or node).number,
                "next": (node.children or [node])[0].number,
                "end": node.end.number,
                "up": siblings[siblings.index(node) - 1].number,
                "down": siblings[(siblings.index(node) + 1) % len(siblings)].number,
            },
            "runs": list(listing.runs(self.tree, node, self.note)),
            "parting": listing.parting(node),
            "arrows": self._arrows(options),
            "options": options,
            "is_fair": is_fair,
            "has_odds": has_odds(access.rules),
            "hides_cards": has_unseen(node.position, stock_seen=node.stock_seen),
            "may_look_longer": not (is_fair or refusal or (job and job.is_open))
            and (not job or job.question["rounds"] < len(analysis.ROUNDS))
            and any(option.value.chance is None for option in options),
            "progress": refusal or (pending and jobs.progress(pending)),
            "wait": pending and max(jobs.wait(pending), 80),
            "last_good": self.last_good(),
            "record": self._record(),
            "may_remove": self._removable(),
            **self.more(),
        }

    def _arrows(self, options: list[Option]) -> list[tuple[str, str, dict[str, str | int]]]:
        """Each has a heading, a label and a place: the move played, and any that is better or is compared."""
        node, position = self.node, self.node.position
        played, others = next(iter(node.children), None), node.children[1:]
        arrows = [("played", pgettext("the next move", "Next"), played.text)] if played else []
        if played and not played.name and played.number < self.tree.given:
            arrows = [("played", pgettext("the move that was made", "Played"), played.text)]
        best = min(options, key=lambda option: option.rank, default=None)
        own = next((option.value for option in options if played and option.text == played.text), Value())
        better = self.better(node)
        if not better and best and best.value.chance and (not played or mark(own, best.value)):
            better = best.text
        named = [each for each in others if each.name in listing.NAMES]
        arrows += [
            ("better", str(listing.NAMES[each.name]), each.text) for each in named if each.text != better
        ]
        arrows += [("better", _("Better") if played else _("Best"), better)] if better else []
        moves = [read_move(text, position) for _kind, _heading, text in arrows]
        return [
            (heading, label_of(position, move), place_of(position, move) | {"arrow": kind})
            for (kind, heading, _text), move in zip(arrows, moves, strict=True)
        ]

    def pending(self) -> Job | None:
        """Any other question that the page is waiting for."""
        return self.par_job

    def note(self, node: Node) -> tuple[Value, str] | None:
        """The value and the mark of the move that led to a position."""
        return self.verdicts.of_move(node)

    def better(self, node: Node) -> str:
        """A better move than the one played here, as text."""
        return ""

    def last_good(self) -> Node | None:
        return self.verdicts.last_good(self.node)

    def winning_line(self, node: Node) -> str:
        return self.verdicts.winning_line(node)

    def more(self) -> dict[str, Any]:
        """For the template."""
        return {}
