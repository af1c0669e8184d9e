import json
import logging

import pytest
from django.test import Client

from cardsite.config.logs import JsonFormatter


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_a_crash_is_one_line_with_its_route_and_nothing_that_the_visitor_sent(db, lines, monkeypatch):
    def crash(*arguments, **keywords):
        raise RuntimeError("two\nlines")

    monkeypatch.setattr("games.views.accounts.passwords.ResetPassword.dispatch", crash)
    client = Client(raise_request_exception=False, headers={"Cookie": "guest=SECRET"})
    assert client.post("/account/reset/MQ/SECRET/?a=SECRET", {"password": "SECRET"}).status_code == 500
    [entry] = lines()
    assert (entry["level"], entry["method"], entry["status"]) == ("ERROR", "POST", 500)
    assert entry["route"] == "/account/reset/<uidb64>/<token>/"
    assert entry["exception"].endswith("RuntimeError: two\nlines")
    assert "SECRET" not in str(entry)


def test_the_sites_own_secrets_are_masked(lines, settings, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://ada:hunter%402@127.0.0.1/")
    logging.getLogger("anyone").error("%s, %s, hunter%%402", settings.SECRET_KEY, "hunter@2")
    assert lines()[0]["message"] == "[secret], [secret], [secret]"
