"""Filling in a page's form and sending it, as a browser does, with the check of the CSRF token on."""

from copy import deepcopy
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import resolve
from django.utils import timezone


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append((given, {}))
        elif tag == "input" and given.get("type") == "hidden" and self.forms:
            self.forms[-1][1][given["name"]] = given.get("value") or ""


class OpenForm:
    """The page's form for this route (with this id, if any), its hidden fields and what was typed."""

    def __init__(self, client, page, route, typed, name=None):
        response = client.get(page, follow=True)
        assert response.status_code == 200, page
        here, self.cookies = response.wsgi_request.get_full_path(), client.cookies
        for attributes, hidden in _Forms(response.text).forms:
            if name not in (None, attributes.get("id")):
                continue
            self.action = urljoin(here, attributes.get("action", "")).partition("#")[0]
            if attributes.get("method") == "post" and resolve(urlsplit(self.action).path).url_name == route:
                self.fields = hidden | typed
                return
        raise LookupError(f"{page} has no form for {route}.")

    def send(self, scripts=True):
        """With the browser's cookies as they are now. A page's scripts send the present CSRF secret."""
        token = {"csrfmiddlewaretoken": self.cookies["csrftoken"].value} if scripts else {}
        return self._browser(self.cookies).post(self.action, self.fields | token, follow=True)

    def send_and_drop_the_reply(self):
        """As the first click of a double click: the server acts, and the browser keeps no cookie of it."""
        return self._browser(deepcopy(self.cookies)).post(self.action, self.fields)

    def _browser(self, cookies):
        browser = Client(enforce_csrf_checks=True)
        browser.cookies = cookies
        return browser


def expire_sign_in(client):
    """The session and its cookie have one lifetime."""
    Session.objects.update(expire_date=timezone.now())
    client.cookies.pop("sessionid", None)
