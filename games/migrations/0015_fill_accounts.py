"""Clears the forms that django-axes stored, and notes whose each session and upload is."""

import json
import zlib
from base64 import urlsafe_b64decode

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BATCH = 500


def clear_passwords(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias = editor.connection.alias
    attempts = apps.get_model("axes", "AccessAttempt").objects.using(alias)
    names = apps.get_model("auth", "User").objects.using(alias).values("username")
    attempts.update(get_data="", post_data="")
    # A name that is no account's may be a password, typed in the wrong box.
    attempts.exclude(username__in=names).delete()


def holder_of(session_data: str) -> str | None:
    """Read without its signature, since a backup may be restored before the site has its key."""
    payload = session_data.partition(":")[0]
    try:
        data = urlsafe_b64decode(payload.lstrip(".") + "==")
        holder: str | None = json.loads(zlib.decompress(data) if payload.startswith(".") else data).get(
            "_auth_user_id"
        )
    except (ValueError, zlib.error):
        return None
    return holder


def note_sessions(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias, sign_in = editor.connection.alias, apps.get_model("games", "SignIn")
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    users = {
        str(pk) for pk in apps.get_model("auth", "User").objects.using(alias).values_list("pk", flat=True)
    }
    held = []
    for key, data in list(sessions.values_list("pk", "session_data")):
        if (holder := holder_of(data)) in users:
            held.append(sign_in(session_id=key, user_id=holder))
        elif holder:
            sessions.filter(pk=key).delete()
    sign_in.objects.using(alias).bulk_create(held, BATCH)


def note_uploads(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Nobody was recorded, so an upload goes to whoever first played it or had it solved."""
    alias, upload = editor.connection.alias, apps.get_model("games", "Upload")
    uploaded = {"deal__source": "custom", "deal__puzzle": None}
    games = apps.get_model("games", "Game").objects.using(alias).filter(**uploaded)
    marks = apps.get_model("games", "Assistance").objects.using(alias).filter(**uploaded)
    lessons = set(games.filter(mode="lesson").values_list("deal", flat=True))
    uses = [
        *games.values_list("started_at", "deal", "player"),
        *marks.values_list("given_at", "deal", "player"),
    ]
    first = {deal: player for _, deal, player in sorted(uses, reverse=True) if deal not in lessons}
    rows = [upload(deal_id=deal, player_id=player) for deal, player in first.items()]
    upload.objects.using(alias).bulk_create(rows, BATCH)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_accounts"), ("axes", "0009_add_session_hash")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (clear_passwords, note_sessions, note_uploads)
    ]
