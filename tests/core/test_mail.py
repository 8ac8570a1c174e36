import email
import email.policy
import socket

import pytest
from aiosmtpd.controller import Controller
from helpers import Chat, mails

from deskhand import Customer, Desk, SetupError


class Server:
    def __init__(self):
        self.received, self.answer, self.tries = [], "250 OK", 0

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tries += 1
        envelope.rcpt_tos.append(address)
        return self.answer

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    handler = Server()
    handler.settings = {"host": "127.0.0.1", "port": port, "security": "none", "sender": "help@acme.example"}
    controller = Controller(handler, hostname="127.0.0.1", port=port)
    controller.start()
    yield handler
    controller.stop()


async def refund(desk):
    await Chat(desk, user="C-1002")("refund_order order=laptop", "yes")


async def test_a_confirmed_action_is_mailed_once(open_shop, tmp_path):
    async with open_shop() as desk:
        await refund(desk)
    await open_shop().run_due()
    (mail,) = mails(tmp_path)
    assert (mail["To"], mail["Auto-Submitted"]) == ("john@example.com", "auto-generated")
    assert "$1,200.00" in mail.get_content()


async def test_a_code_goes_through_the_server(open_shop, server, tmp_path):
    async with open_shop(mail=server.settings) as desk:
        assert "on its way" in (await Chat(desk)("order_history", "jane@example.com")).reply
    assert ([mail["To"] for mail in server.received], mails(tmp_path)) == (["jane@example.com"], [])


async def test_an_outage_delays_mail_with_longer_and_longer_waits(open_shop, server, clock):
    desk, server.answer = open_shop(mail=server.settings), "451 Later"
    await refund(desk)
    tries = []
    for _ in range(8):
        await desk.run_due()
        tries.append(server.tries)
        clock.advance(seconds=15)
    assert tries == [1, 2, 2, 3, 3, 3, 3, 4]
    server.answer = "250 OK"
    clock.advance(hours=1)
    await open_shop(mail=server.settings).run_due()
    assert len(server.received) == 1


async def test_an_address_that_is_refused_for_good_is_not_tried_again(open_shop, server, clock, caplog):
    desk, server.answer = open_shop(mail=server.settings), "550 No john@example.com here"
    await refund(desk)
    for _ in range(2):
        await desk.run_due()
        clock.advance(days=1)
    assert server.tries == 1
    assert not [
        each for each in caplog.records if each.name.startswith("deskhand") and "john@" in each.message
    ]


async def test_mail_is_not_sent_in_the_clear_when_tls_is_asked_for(open_shop, server):
    async with open_shop(mail=server.settings | {"security": "starttls"}) as desk:
        await refund(desk)
    assert server.tries == 0


async def test_a_record_cannot_add_a_recipient(open_shop, tmp_path):
    async with open_shop() as desk:
        await desk.save_customer(Customer("C-1002", "John", "john@example.com\nBcc: eve@example.com"))
        await refund(desk)
    assert mails(tmp_path) == []


def test_a_missing_password_is_named():
    with pytest.raises(SetupError, match="DESKHAND_MAIL_PASSWORD"):
        Desk({"mail": {"host": "127.0.0.1", "sender": "a@b.example", "username": "a"}})
