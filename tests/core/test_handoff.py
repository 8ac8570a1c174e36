import asyncio

import pytest
from helpers import Chat, new_tickets, records

from deskhand import Call, Handoff, Inbox, InputError, Priority, Reply

WEEKDAYS = {"hours": {"mon-fri": "09:00-17:00"}}


async def test_a_handoff_makes_one_ticket_and_one_notice(scripted):
    desk = scripted(Handoff(), Handoff())
    chat = Chat(desk)
    assert (await chat("a person")).outcome == "escalate"
    assert len(await chat.said_by("assistant")) == 1
    again = await chat("a person!")
    assert (again.agent, len(new_tickets(desk))) == ("escalation", 1)
    assert "already in the queue" in again.reply


async def test_the_assistant_is_silent_while_staff_hold_the_conversation(scripted):
    desk = scripted(Handoff())
    chat, inbox = Chat(desk), Inbox(desk, "Sam")
    await chat("a person")
    await inbox.reply("TKT-1001", "Sam here.")
    turn = await chat("hello Sam")
    assert (turn.outcome, turn.reply) == ("silent", "")
    assert await chat.said_by("staff") == ["Sam here."]
    assert await chat.said_by("system") == []


async def test_a_draft_is_dropped_when_staff_reply_first(scripted):
    async def overtaken(view):
        await Inbox(desk, "Sam").reply("c1", "I have this.")
        return Reply("Talking over Sam.")

    desk = scripted(overtaken)
    assert (await Chat(desk)("hello")).outcome == "silent"
    assert await Chat(desk).said_by("assistant") == []


async def test_a_resolved_conversation_starts_afresh(scripted):
    desk = scripted(Handoff(), Reply("At nine."))
    await Chat(desk)("a person")
    await Inbox(desk, "Sam").resolve("c1")
    turn = await Chat(desk)("When do you open?")
    assert (turn.outcome, turn.agent) == ("answer", "lead")
    assert [ticket["status"] for ticket in new_tickets(desk)] == ["resolved"]


async def test_with_nobody_online_it_says_so_takes_an_address_and_alerts_staff(scripted):
    desk = scripted(Handoff())
    chat = Chat(desk)
    notice = (await chat("a person")).reply
    assert "Nobody is online" in notice
    assert "e-mail address" in notice
    await chat("it's Ada@example.com")
    [item] = await Inbox(desk, "Sam").waiting()
    assert (item.contact, item.alert) == ("ada@example.com", "Nobody was online when this was queued.")
    assert new_tickets(desk)[0]["contact"] == "ada@example.com"


async def test_when_nobody_picks_up_the_customer_is_told_once(scripted, clock):
    desk = scripted(Handoff())
    await Inbox(desk, "Sam").waiting()
    await Chat(desk)("a person")
    clock.advance(minutes=11)
    await asyncio.gather(desk.run_due(), desk.run_due())
    _, apology = await Chat(desk).said_by("assistant")
    assert "nobody has picked this up" in apology
    assert "e-mail address" in apology
    assert (await Inbox(desk, "Sam").waiting())[0].alert == "Nobody has picked this up."


async def test_the_place_and_wait_come_from_the_real_queue(scripted, clock):
    desk = scripted(Handoff(), Handoff(), Handoff(priority=Priority.URGENT), Call("queue_status"))
    desk.script.steps.append(lambda view: Reply(view.observations[0].result.say))
    inbox = Inbox(desk, "Sam")
    await inbox.waiting()
    replies = []
    for conversation in ("a", "b", "c", "b"):
        clock.advance(seconds=1)
        replies.append((await Chat(desk, conversation)("hello")).reply)
    assert "number 1 in the queue, and the wait is about 5 minutes" in replies[0]
    assert "number 2 in the queue, and the wait is about 10 minutes" in replies[1]
    assert "number 1 " in replies[2]
    assert "number 3 " in replies[3]
    assert [item.conversation for item in await inbox.waiting()] == ["c", "a", "b"]


async def test_the_wait_follows_how_long_staff_have_been_taking(scripted, clock):
    desk = scripted(*[Handoff()] * 4)
    inbox = Inbox(desk, "Sam")
    for conversation in "abc":
        await Chat(desk, conversation)("a person")
        await inbox.take(conversation)
        clock.advance(minutes=20)
        await inbox.resolve(conversation)
    assert "about 20 minutes" in (await Chat(desk, "d")("a person")).reply


@pytest.mark.parametrize(
    ("staff", "opens"),
    [
        (WEEKDAYS, "Thursday 4 March at 09:00"),
        (WEEKDAYS | {"holidays": ["2027-03-04", "2027-03-05"]}, "Monday 8 March at 09:00"),
        (WEEKDAYS | {"timezone": "Asia/Tokyo"}, "Thursday 4 March at 09:00"),
    ],
)
async def test_outside_opening_hours_it_says_when_the_team_is_back(scripted, clock, staff, opens):
    clock.advance(hours=10)
    reply = (await Chat(scripted(Handoff(), staff=staff))("a person")).reply
    assert opens in reply


async def test_a_customer_can_leave_the_queue(scripted):
    desk = scripted(Handoff(), Call("leave_queue"), Reply("Yes?"))
    assert (await Chat(desk)("a person", "forget it", "hello")).agent == "lead"
    assert records(desk, "conversations")[0]["status"] == "bot"


async def test_a_desk_without_staff_gives_its_contact_details(scripted):
    desk = scripted(Handoff(), staff={"enabled": False}, contact="help@example.com")
    turn = await Chat(desk)("a person")
    assert (turn.outcome, new_tickets(desk)) == ("decline", [])
    assert "help@example.com" in turn.reply


async def test_a_colleagues_conversation_is_taken_only_by_force(scripted):
    desk = scripted(Handoff())
    await Chat(desk)("a person")
    await Inbox(desk, "Sam").take("c1")
    with pytest.raises(InputError, match="Sam has this conversation"):
        await Inbox(desk, "Kim").reply("c1", "Hello")
    await Inbox(desk, "Kim").take("c1", force=True)
    item, events = await Inbox(desk, "Kim").read("c1")
    assert (item.assignee, events[-1].text) == ("Kim", "Kim took the conversation.")
