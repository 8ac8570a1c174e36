"""What must hold wherever conversations are kept. Each test has two servers."""

import asyncio

import pytest
from helpers import Chat, Obedient, new_tickets, records, statuses

from deskhand import Caller, Context, Denied, tool
from deskhand.office.inbox import Inbox


async def hung(desk, text, **options):
    """Begins a turn that does not end until the brain is opened again."""
    desk.brain.open.clear()
    desk.brain.started.clear()
    turn = asyncio.create_task(Chat(desk, **options)(text))
    await desk.brain.started.wait()
    return turn


async def test_a_conversation_goes_on_at_another_server(server):
    one, other = await server(), await server()
    first, second = await Chat(one)("ünï 🙂"), await Chat(other)("two")
    assert ("automated" in first.reply, second.reply) == (True, "Heard two.")
    log = await one.history("c1")
    assert [(each.seq, each.text) for each in log] == [
        *enumerate(["ünï 🙂", first.reply, "two", second.reply], 1)
    ]
    assert await other.history("c1", after=3) == log[3:]
    assert await other.history("never begun") == []


async def test_a_repeated_delivery_gets_the_same_turn(server):
    one, other = await server(), await server()
    first, again = await asyncio.gather(Chat(one)("one", key="k"), Chat(other)("one", key="k"))
    await Chat(one)("two")
    assert first == again == await Chat(other)("one", key="k")
    assert await Chat(one).said_by("customer") == ["one", "two"]


async def test_a_burst_at_two_servers_is_answered_once_and_in_order(server):
    servers = await server(), await server()
    await asyncio.gather(*(Chat(servers[number % 2])(f"m{number}") for number in range(12)))
    chat = Chat(servers[0])
    answered = " ".join(await chat.said_by("assistant")).replace(".", " ").split()
    assert [word for word in answered if word[0] == "m"] == await chat.said_by("customer")
    assert len(await chat.said_by("customer")) == 12


async def test_it_belongs_to_its_owner(server, clock):
    one, other = await server(), await server()
    for name, user in (("old", "ann"), ("bobs", "bob"), ("new", "ann")):
        await Chat(one, name, user)("hello")
        clock.advance(minutes=1)
    assert await other.conversations(Caller("ann")) == ["new", "old"]
    for stranger in ("bob", None):
        with pytest.raises(Denied):
            await Chat(other, "old", stranger)("hello")


async def test_staff_are_handed_all_of_it(server):
    one, other = await server(Obedient()), await server()
    assert (await Chat(one)("my parcel is late", "person")).outcome == "escalate"
    assert len(new_tickets(other)) == 1
    await Inbox(other, "Sam").reply("c1", "On it.")
    assert await Chat(one).said_by("customer") == ["my parcel is late", "person"]
    assert await Chat(one).said_by("staff") == ["On it."]


async def test_two_yeses_at_two_servers_run_an_action_once(server):
    runs = []

    @tool(confirm="Pause it?")
    def pause_plan(ctx: Context) -> str:
        """Pause the plan."""
        runs.append(ctx.idempotency_key)
        return "Paused."

    one, other = [await server(Obedient(), [pause_plan]) for _ in range(2)]
    assert statuses(await Chat(one)("hello", "pause_plan")) == [("pause_plan", "awaiting_customer")]
    await asyncio.gather(Chat(one)("yes"), Chat(other)("yes"))
    assert len(runs) == 1


async def test_a_dead_servers_turn_is_finished_unasked(server, clock):
    dead, other = await server(), await server()
    turn = await hung(dead, "anyone there", user="ann")
    await other.run_due()
    assert await Chat(other, user="ann").said_by("assistant") == []
    clock.advance(seconds=20)
    await other.run_due()
    [reply] = await Chat(other, user="ann").said_by("assistant")
    assert reply.endswith("Heard anyone there.")
    dead.brain.open.set()
    assert (await turn).reply == reply


async def test_a_message_found_much_later_gets_an_apology_and_staff_are_told(server, clock):
    dead, other = await server(), await server()
    turn = await hung(dead, "yes")
    clock.advance(hours=2)
    await other.run_due()
    [reply] = await Chat(other).said_by("assistant")
    assert "I was interrupted" in reply
    assert not other.brain.started.is_set()
    assert "interrupted" in (await Inbox(other, "Sam").read("c1"))[0].alert
    dead.brain.open.set()
    await turn


async def test_a_long_conversation_loses_nothing(server):
    desk = await server()
    await Chat(desk)(*map("m{}".format, range(55)))
    assert [event.seq for event in await desk.history("c1")] == list(range(1, 111))
    assert [row["id"] for row in records(desk, "conversations")] == ["c1"]
