"""Asking the coach from a Seat, as the page does."""

import re
from html import unescape

from django.utils.html import strip_tags


def ask(seat, question="hint", method="post", **overrides):
    """The reply's data attributes, with its `words` and its `html`."""
    if not hasattr(seat, "coach_url"):
        page = seat.client.get(seat.state["url"]).content.decode()
        seat.coach_url = unescape(re.search(r'id="coach" method="post" action="([^"]+)"', page)[1])
    fields = {"ask": question, "version": seat.state["version"], "attempt": seat.state["attempt"]} | overrides
    url, headers = seat.coach_url, {"HX-Request": "true"}
    if method == "post":
        response = seat.client.post(url, fields, headers=headers)
    else:
        query = "&".join(f"{name}={value}" for name, value in fields.items())
        response = seat.client.get(f"{url}{'&' if '?' in url else '?'}{query}", headers=headers)
    html = response.content.decode()
    reply = dict(re.findall(r'data-(\S+)="([^"]*)"', html))
    return reply | {"words": unescape(strip_tags(html)).strip(), "html": html, "status": response.status_code}


def answer(seat, coach, question="hint"):
    reply = ask(seat, question)
    if reply["state"] == "cost":
        reply = ask(seat, f"agreed-{question}")
    if reply["state"] == "waiting":
        coach.work()
        reply = ask(seat, question, "get")
    return reply
