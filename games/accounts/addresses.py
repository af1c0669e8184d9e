"""Confirming that the holder of an account reads the mail at its address."""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.models import User
from django.core.signing import BadSignature, TimestampSigner
from django.utils.encoding import punycode

from games.models import ConfirmedAddress

LINK_LASTS = timedelta(days=7)


def digest(text: str) -> str:
    return sha256(text.lower().encode()).hexdigest()


def mailbox(address: str) -> str:
    """The address without the dots, +tag and spelling of its domain that most providers ignore."""
    local, _, domain = address.lower().rpartition("@")
    return "".join(filter(str.isalnum, local.partition("+")[0])) + "@" + punycode(domain)


def is_confirmed(user: User) -> bool:
    return bool(user.email) and ConfirmedAddress.objects.filter(user=user, digest=digest(user.email)).exists()


def needs_confirming(user: User) -> bool:
    return settings.MAIL_IS_CONFIGURED and bool(user.email) and not is_confirmed(user)


def change(user: User, address: str) -> None:
    user.email = address
    user.save(update_fields=["email"])
    ConfirmedAddress.objects.filter(user=user).exclude(digest=digest(address)).delete()


def token_for(address: str) -> str:
    """It names no account, so one mail serves all the accounts of a family that shares an address."""
    return _signer(address).sign("c")


def confirm(user: User, token: str) -> bool:
    """The user must be the one who is signed in: after a typo, it is a stranger who has the token."""
    try:
        _signer(user.email).unsign(token, max_age=LINK_LASTS)
    except BadSignature:
        return False
    ConfirmedAddress.objects.update_or_create(user=user, defaults={"digest": digest(user.email)})
    return True


def _signer(address: str) -> TimestampSigner:
    return TimestampSigner(salt=f"cardsite.address {digest(address)}", sep=".")
