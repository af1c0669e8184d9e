"""Pages that wait for a worker. They include coach/_waiting.html, which asks again until the job is done."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from games.coach import jobs
from games.models import Job


def is_poll(request: HttpRequest) -> bool:
    return "poll" in request.GET


def poll_reply(request: HttpRequest, pending: Job | None) -> HttpResponse:
    if pending:
        return render(request, "coach/_progress.html", {"progress": jobs.progress(pending)})
    return HttpResponseClientRefresh()
