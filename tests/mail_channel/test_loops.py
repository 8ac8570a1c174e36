import uuid

import pytest
from standins.post_office import letter

from deskhand import Inbox

BOUNCE = """From: Mail Delivery System <MAILER-DAEMON@example.com>
Return-Path: <>
Content-Type: multipart/report; report-type=delivery-status; boundary=x

--x

No such user.
--x
Content-Type: text/rfc822-headers

Message-ID: {}
--x--
"""


def nonsense():
    return "".join(chr(ord(digit) + 49) if digit.isdigit() else digit for digit in uuid.uuid4().hex[:8])


RESPONDERS = {
    "one address": (lambda ours: letter(f"Away, {nonsense()}", "away@example.org"), 0, 8),
    "new address, in the thread, slow": (
        lambda ours: letter(f"Away, {nonsense()}", f"{nonsense()}@example.org", answering=ours),
        600,
        12,
    ),
    "new address and number": (
        lambda ours: letter(
            f"We have your request #{uuid.uuid4().int}.", f"{nonsense()}@{nonsense()}.example"
        ),
        30,
        9,
    ),
    "nothing the same": (
        lambda ours: letter(f"Re {nonsense()}", f"{nonsense()}@{nonsense()}.example"),
        1,
        10,
    ),
}


@pytest.mark.parametrize("name", RESPONDERS)
@pytest.mark.parametrize("mode", ["on", "off"])
async def test_a_loop_with_a_responder_that_has_no_automatic_headers_ends(mailroom, post, clock, name, mode):
    room, (respond, minutes, most) = mailroom(mode, {"strangers_per_hour": 10}), RESPONDERS[name]
    sent = await room(respond(None))
    while sent:
        assert len(post.sent) <= most
        clock.advance(minutes=minutes)
        sent = await room(*map(respond, sent))
    assert any("loop" in (each.alert or "") for each in await Inbox(room.desk, "Sam").waiting())
    assert len(await room(letter("order_history"))) == 1


@pytest.mark.parametrize(
    "header",
    [
        {"Auto_Submitted": "Auto-Replied; x=1"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"Precedence": "auto_reply"},
    ],
    ids=str,
)
async def test_an_automatic_reply_is_noted_and_reopens_nothing(mailroom, post, header):
    room = mailroom()
    [ours] = await room(letter("Hello"))
    await Inbox(room.desk, "Sam").resolve(room.conversations[0].id)
    assert await room(letter("Away", answering=ours, **header), letter("Away", **header)) == []
    assert (room.conversations[0].status, room.log[-1].text[:18]) == ("resolved", "An automatic reply")
    assert post.unread() == 1


async def test_auto_submitted_no_is_a_person(mailroom):
    assert len(await mailroom()(letter("Hello", Auto_Submitted="no"))) == 1


async def test_our_own_mail_coming_back_is_not_answered(mailroom):
    room = mailroom()
    [ours] = await room(letter("Hello"))
    assert (await room(ours), len(room.conversations)) == ([], 1)


async def test_a_bounce_tells_staff_that_their_reply_did_not_arrive(mailroom):
    room = mailroom()
    [ours] = await room(letter("Hello"))
    assert await room(BOUNCE.format(ours["Message-ID"]).encode()) == []
    assert "not delivered" in room.conversations[0].alert
