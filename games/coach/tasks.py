"""What the coach's worker does unasked: sending lost jobs again, finding deals and par, and clearing up."""

from datetime import timedelta
from time import monotonic

from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet
from django.utils import timezone
from huey import crontab

from games import leaderboard
from games.background import errands, presence, queues
from games.deals import dealing
from games.engine.catalogue import GAMES
from games.models import Analysis, Daily, Deal, DealAnalysis, Job, Win, Worker
from games.solver import Verdict

from . import jobs, searches, supply

UNANSWERED, ANSWERED, UNUSED = timedelta(minutes=10), timedelta(days=7), timedelta(days=90)
# One delete holds SQLite's only write lock, and moves wait for it.
BATCH = 500

supplier = supply.Supplier()
queues.every(0.5, "answers")(jobs.send_overdue)
for process in queues.PROCESSES:
    queues.every(1, process)(jobs.report_running)


@queues.every(1, "searches")
@queues.every(1, "answers")
def load_compiled_games() -> None:
    """So that no question waits for it. Games are compiled by whichever process first needs them."""
    for key in filter(GAMES.get, presence.compiled_here()):
        searches.compile_for(GAMES[key])


@errands.errand(queues.long)
def find_par(win_id: int) -> None:
    win = Win.objects.select_related("deal").filter(pk=win_id).first()
    if win and (par := searches.analyse_deal(win.deal.opening(win.rules)).par):
        leaderboard.set_par(win, par)


@queues.long.task()
def find_deals() -> None:
    supply.share_the_first_start()
    if monotonic() >= supplier.rests_until:
        supplier.step()


@queues.every(0.1, "supply")
def keep_supplied() -> None:
    if monotonic() >= supplier.rests_until and not queues.long.pending_count():
        find_deals()


@queues.chores.periodic_task(crontab())
def clean_up() -> None:
    """Nothing here is a player's record: all of it can be worked out again."""
    now = timezone.now()
    unused = DealAnalysis.objects.filter(made_at__lt=now - UNUSED, dealt_at__lt=now - UNUSED)
    ahead = Daily.objects.filter(day__gt=now.date(), deal__source=Deal.Source.SHUFFLE, deal__games=None)
    expired: list[QuerySet[Model]] = [
        Job.objects.filter(made_at__lt=now - UNANSWERED).exclude(state=Job.State.DONE, player__isnull=False),
        Job.objects.filter(made_at__lt=now - ANSWERED).exclude(kind="review"),
        Job.objects.filter(made_at__lt=now - UNUSED),
        Analysis.objects.filter(made_at__lt=now - ANSWERED),
        # A proof may have taken long, and maps of progress show it.
        unused.exclude(verdict=Verdict.IMPOSSIBLE),
        # Whoever had an earlier secret key could work out the dailies that it shuffled for later days.
        ahead.exclude(deal__slug__endswith=dealing.key_mark()),
        Worker.objects.filter(seen_at__lt=now - UNANSWERED),
        Session.objects.filter(expire_date__lt=now),
    ]
    for rows in expired:
        while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
            rows.filter(pk__in=batch).delete()
