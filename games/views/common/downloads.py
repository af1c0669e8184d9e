"""Replies that the browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def text_file(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)
