"""Every setting is checked at the start, and no refusal repeats a password."""

import logging
import runpy
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
from django.core.exceptions import ImproperlyConfigured

from cardsite.config.data_files import stored_secret_key
from tests.hosting.manual import MANUAL, ROOT

BAD = {
    "DATABASE_URL": [
        "mysql://ada:hunter2@127.0.0.1/site",
        "postgres://ada:hunter2@127.0.0.1:port/site",
        "postgres://ada:hunter2@127.0.0.1",
        *(f"postgres://ada:12{mark}hunter2@127.0.0.1/site" for mark in "/?#"),
    ],
    "REDIS_URL": [":hunter2@127.0.0.1", *(f"redis://:12{mark}hunter2@127.0.0.1/0" for mark in "/?#[")],
    "EMAIL_URL": [
        "hunter2",
        "smtp://",
        "imap://ada:hunter2@127.0.0.1",
        "smtp://ada:hunter2@127.0.0.1:port",
        "smtp://ada:hunter2@127.0.0.1:99999",
        "smtp+tls://ada:hunter2@127.0.0.1?EMAIL_USE_SSL=1",
        *(f"smtp://ada:12{mark}hunter2@127.0.0.1" for mark in "/?#["),
    ],
    "CARDSITE_ALLOWED_HOSTS": ["https://cards.example.org", "cards.example.org:8000", "käse.example"],
    "CARDSITE_EMAIL_FROM": ["cards", "cards@example.org\nBcc: ada@example.org"],
    "CARDSITE_SECRET_KEY": [
        "hunter2\udcff",
        " ",
        "x",
        "hunter2",
        " " * 50,
        "hunter2" + "x" * 50,
        "hunter2-and-" * 5,
    ],
    "CARDSITE_HTTPS": ["ture"],
    "CARDSITE_METRICS": ["ture"],
    "CARDSITE_MEMBERS_ONLY": ["ture"],
    "CARDSITE_CONTACT": ["x" * 301],
    "CARDSITE_SITE_NAME": ["x" * 61, "Club\udcff"],
    "CARDSITE_DEBUG": ["ture"],
    "CARDSITE_DATA_DIR": [str(ROOT / "manage.py" / "data"), "~no-such-user/data"],
}
# Only the driver can tell that these are wrong.
BAD_FOR_THE_DRIVER = [
    ("psycopg_pool", "DATABASE_URL", "postgres://ada:hunter2@127.0.0.1/site?sslmod=require"),
    ("psycopg_pool", "DATABASE_URL", "postgres://ada:hunter2@127.0.0.1/site?conn_max_age=60"),
    ("redis", "REDIS_URL", "redis://:hunter2@127.0.0.1:port/0"),
    ("redis", "REDIS_URL", "redis://:hunter2@127.0.0.1/first"),
    ("redis", "REDIS_URL", "redis://:hunter2@127.0.0.1/0?colour=red"),
]


def needing(module, *values):
    return pytest.param(*values, marks=pytest.mark.skipif(not find_spec(module), reason=f"Needs {module}."))


@pytest.fixture
def settings_with(monkeypatch):
    def read(**environment):
        for variable, value in environment.items():
            monkeypatch.setenv(variable, value)
        return runpy.run_path(ROOT / "cardsite" / "settings.py", run_name="cardsite.trial")

    return read


@pytest.mark.parametrize(
    ("variable", "value"),
    [(variable, value) for variable, values in BAD.items() for value in values]
    + [needing(*case) for case in BAD_FOR_THE_DRIVER],
    ids=ascii,
)
def test_a_bad_setting_is_named(settings_with, variable, value):
    with pytest.raises(ImproperlyConfigured, match=variable) as refusal:
        settings_with(**{variable: value})
    assert "hunter2" not in str(refusal.value)


def test_every_setting_in_the_manual_has_a_bad_value_here():
    table = MANUAL.partition("## Settings")[2].partition("\n## ")[0]
    table += (ROOT / "docs" / "club.md").read_text(encoding="utf-8")
    assert {line.split("`")[1] for line in table.splitlines() if line.startswith("| `")} == set(BAD)


@pytest.mark.parametrize(
    ("variable", "value", "setting", "expected"),
    [
        *(("CARDSITE_HTTPS", on, "HTTPS", True) for on in ("1", "True", "yes", "on")),
        *(("CARDSITE_HTTPS", off, "HTTPS", False) for off in ("", "0", "false", "off")),
        ("CARDSITE_ALLOWED_HOSTS", ".example.org, [::1]", "PUBLIC_HOSTS", [".example.org", "[::1]"]),
        (
            "CARDSITE_SECRET_KEY",
            "$HOME and more, to make it long enough",
            "SECRET_KEY",
            "$HOME and more, to make it long enough",
        ),
        ("CARDSITE_EMAIL_FROM", "Zoë <zoe@example.org>", "DEFAULT_FROM_EMAIL", "Zoë <zoe@example.org>"),
        ("EMAIL_URL", "smtp+tls://ada@example.org:a%2Fb@127.0.0.1:587", "EMAIL_HOST_PASSWORD", "a/b"),
        ("CARDSITE_SITE_NAME", " $5  Café\n", "SITE_NAME", "$5 Café"),
        ("EMAIL_URL", "consolemail://", "MAIL_IS_CONFIGURED", True),
        needing("redis", "REDIS_URL", "unix:///nowhere?db=1", "REDIS_URL", "unix:///nowhere?db=1"),
    ],
)
def test_a_good_setting_is_taken(settings_with, variable, value, setting, expected):
    assert settings_with(**{variable: value})[setting] == expected


@pytest.mark.parametrize("contents", [b"", b"\n", bytes(64)])
def test_an_empty_key_file_gets_one_new_key_and_a_warning(tmp_path, caplog, contents):
    (tmp_path / "secret-key").write_bytes(contents)
    with ThreadPoolExecutor(4) as threads:
        [key] = set(threads.map(stored_secret_key, [tmp_path] * 4))
    assert len(key) >= 50
    assert (tmp_path / "secret-key").read_text() == key
    [(_, level, message)] = caplog.record_tuples
    assert (level, "was empty" in message, key in message) == (logging.WARNING, True, False)


def test_a_weak_key_file_is_refused_with_the_way_to_change_it(tmp_path):
    (tmp_path / "secret-key").write_text("secret\n")
    with pytest.raises(ImproperlyConfigured, match=r"too easy to guess.*Delete the file.*Games are kept"):
        stored_secret_key(tmp_path)


def test_a_key_file_that_is_no_text_is_left_as_it_is(tmp_path):
    (tmp_path / "secret-key").write_bytes(b"\xff\x81")
    with pytest.raises(ImproperlyConfigured, match="not text"):
        stored_secret_key(tmp_path)
    assert (tmp_path / "secret-key").read_bytes() == b"\xff\x81"
