"""Mail from a real site to a slow mail server."""

import re
from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import pytest

from tests.accounts.people import PASSWORD
from tests.hosting.remote import seat_at
from tests.server import free_port, wait_for

pytestmark = pytest.mark.servers


class Conversation(StreamRequestHandler):
    def handle(self):
        self.server.callers += 1
        self.server.may_speak.wait()
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                message = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(message_from_bytes(message, policy=policy.default))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


@pytest.fixture
def mail_server():
    """It takes calls, and says nothing until it `may_speak`."""
    with ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.daemon_threads, server.callers, server.inbox, server.may_speak = True, 0, [], Event()
        server.url = f"smtp://127.0.0.1:{server.server_address[1]}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.may_speak.set()
        server.shutdown()


def link_in(mail_server, number):
    wait_for(lambda: len(mail_server.inbox) > number, 120)
    return re.search(r"/account/\S+", mail_server.inbox[number].get_content())[0]


@pytest.mark.parametrize("worker", [False, True], ids=["no worker", "worker"])
def test_a_silent_mail_server_holds_up_nobody_and_gets_the_mail_when_it_speaks(new_site, mail_server, worker):
    seat = seat_at(new_site(worker=worker, EMAIL_URL=mail_server.url).start()).play("2a")
    browser, address = seat.client, {"email": "ada@example.org"}
    browser.post(
        "/account/sign-up/", {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD} | address
    )
    wait_for(lambda: mail_server.callers)
    assert seat.play("2b").state["version"] == "2"

    # Had the request waited, it would have given up on its mail by now.
    mail_server.may_speak.set()
    assert "address is confirmed" in browser.get(link_in(mail_server, 0)).text
    browser.post("/account/reset/", address)
    assert 'name="new_password1"' in browser.get(link_in(mail_server, 1)).text
    assert [mail["To"] for mail in mail_server.inbox] == ["ada@example.org"] * 2


def test_a_command_sends_its_mail_before_it_ends_or_fails(new_site, mail_server):
    mail_server.may_speak.set()
    command = ("manage", "sendtestemail", "ada@example.org")
    new_site(EMAIL_URL=mail_server.url).run(*command)
    assert [mail["To"] for mail in mail_server.inbox] == ["ada@example.org"]
    failed = new_site(EMAIL_URL=f"smtp://127.0.0.1:{free_port()}").attempt(*command)
    assert (failed.returncode, "Connection refused" in failed.stderr) == (1, True)
