"""Reading and checking environment variables. No message repeats a value that may hold a secret."""

import os
import re
import unicodedata
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from environ import Env

env = Env()

OFF = ("", "false", "off", "no", "n", "none")
HOST = re.compile(r"\*|[a-z0-9._-]+|\[[a-f0-9:.]+\]", re.IGNORECASE)
SHORTEST_KEY, FEWEST_CHARACTERS = 32, 8
MAIL_FORM = "smtp+tls://USER:PASSWORD@HOST:587"


def text(variable: str) -> str:
    return str(env.str(variable, default="")).strip()


def line(variable: str, longest: int) -> str:
    """Words for players to read. `env` would take a leading $ for the name of another variable."""
    words = " ".join(os.environ.get(variable, "").split())
    if len(words) > longest or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in words):
        raise ImproperlyConfigured(f"{variable} must be text in UTF-8, of up to {longest} characters.")
    return words


def switch(variable: str) -> bool:
    """A misspelt CARDSITE_HTTPS must not pass for off."""
    value = text(variable).lower()
    if not (value.isdecimal() or value in (*OFF, *Env.BOOLEAN_TRUE_STRINGS)):
        raise ImproperlyConfigured(f"{variable} must be 1 for on or 0 for off.")
    return bool(Env.parse_value(value, bool))


def secret_key() -> str:
    """Read as it stands: `env` would take a key that begins with $ for the name of another variable."""
    key = os.environ.get("CARDSITE_SECRET_KEY", "")
    try:
        key.encode()
    except UnicodeError:
        raise ImproperlyConfigured("CARDSITE_SECRET_KEY must be text, in UTF-8.") from None
    return key and strong_key(
        key, "CARDSITE_SECRET_KEY", "Unset it to use the key in the data folder, or set it"
    )


def strong_key(key: str, place: str, how: str) -> str:
    """A key that can be guessed gives away the hidden cards of every secret shuffle."""
    repeats_after = (key + key).index(key, 1)
    is_monotonous = len(set(key)) < FEWEST_CHARACTERS or 2 * max(map(key.count, key)) > len(key)
    if min(len(key.strip()), repeats_after) < SHORTEST_KEY or is_monotonous:
        raise ImproperlyConfigured(
            f"The secret key in {place} is too easy to guess: it needs {SHORTEST_KEY} random characters or "
            f"more. {how} to what `openssl rand -base64 48` prints. Games are kept when the key changes, and "
            "accounts must sign in again."
        )
    return key


def public_hosts() -> list[str]:
    hosts = text("CARDSITE_ALLOWED_HOSTS").replace(",", " ").split()
    if not all(map(HOST.fullmatch, hosts)):
        raise ImproperlyConfigured(
            "CARDSITE_ALLOWED_HOSTS must look like cards.example.org,.example.net,192.168.1.20,[2001:db8::1] "
            "with no https://, port or path. A leading dot covers subdomains. Give accented names as xn--."
        )
    return hosts


def bad_url(variable: str, form: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{variable} must look like {form}, with any of / ? # @ [ ] % in the password percent-encoded "
        "(%2F for /)."
    )


def is_url(url: str, schemes: Collection[str]) -> bool:
    """False too where a bare / ? or # cuts the password short, and its start would pass for the port."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    after_host = parts.path + parts.fragment + parts.query.partition("=")[0]
    is_cut = bool(parts.netloc.rpartition("@")[2]) and "@" in after_host
    return parts.scheme in schemes and url.startswith(f"{parts.scheme}://") and not is_cut


def mail(url: str) -> dict[str, Any]:
    """Django's EMAIL_ settings for EMAIL_URL."""
    try:
        given: dict[str, Any] = Env.email_url_config(url) if is_url(url, Env.EMAIL_SCHEMES) else {}
    except ValueError:
        given = {}
    if not given or (url.startswith("smtp") and not given["EMAIL_HOST"]):
        raise bad_url("EMAIL_URL", MAIL_FORM)
    if given.get("EMAIL_USE_TLS") and given.get("EMAIL_USE_SSL"):
        raise ImproperlyConfigured("EMAIL_URL asks for both TLS and SSL. Use smtp+tls:// or smtp+ssl://.")
    return given


def mail_sender() -> str:
    sender = text("CARDSITE_EMAIL_FROM")
    try:
        is_sound = not sender or "@" in sanitize_address(sender, "utf-8")
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ImproperlyConfigured(
            "CARDSITE_EMAIL_FROM must look like cards@example.org or Cardsite <cards@example.org>."
        )
    return sender
