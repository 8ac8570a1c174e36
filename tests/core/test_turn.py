import asyncio
import sqlite3

import pytest
from helpers import Chat, records

from deskhand import (
    Call,
    Caller,
    Customer,
    Denied,
    Desk,
    InputError,
    Reply,
    ScriptedBrain,
    SetupError,
    StorageError,
    tool,
)


def held(started, release, reply):
    """A step that keeps the brain thinking until the test lets it go."""

    async def step(view):
        started.set()
        await release.wait()
        return Reply(reply)

    return step


async def test_only_the_first_reply_says_that_it_is_automated(scripted):
    chat = Chat(scripted(Reply("One."), Reply("Two."), name="Acme"))
    assert (await chat("hi")).reply == "Hi, I'm the automated assistant for Acme.\n\nOne."
    assert (await chat("more")).reply == "Two."


async def test_a_message_delivered_three_times_gets_one_reply(scripted):
    chat = Chat(scripted(Reply("Once.")))
    turns = await asyncio.gather(*(chat("hello", key="k1") for _ in range(3)))
    assert turns[0] == turns[1] == turns[2]
    assert await chat.said_by("customer") == ["hello"]
    assert len(await chat.said_by("assistant")) == 1


async def test_two_quick_messages_get_one_reply_that_uses_both(scripted):
    started, release = asyncio.Event(), asyncio.Event()
    chat = Chat(scripted(held(started, release, "Which order?"), lambda view: Reply(f"Read: {view.text}")))
    first = asyncio.create_task(chat("Where is my order?"))
    await started.wait()
    second = asyncio.create_task(chat("It is 5001"))
    while len(await chat.said_by("customer")) < 2:
        await asyncio.sleep(0.01)
    release.set()
    assert (await first).id == (await second).id
    [reply] = await chat.said_by("assistant")
    assert reply.endswith("Read: Where is my order?\nIt is 5001")


async def test_a_turn_that_was_cut_off_is_finished_by_the_next(scripted):
    started = asyncio.Event()
    chat = Chat(scripted(held(started, asyncio.Event(), ""), lambda view: Reply(view.text)))
    cut_off = asyncio.create_task(chat("first"))
    await started.wait()
    cut_off.cancel()
    assert (await chat("second")).reply.endswith("first\nsecond")


async def test_a_dead_servers_lease_runs_out_and_its_late_reply_is_dropped(tmp_path, clock):
    started, release = asyncio.Event(), asyncio.Event()
    settings = {"database_url": f"sqlite:///{tmp_path}/desk.db"}
    slow = Desk(settings, brain=ScriptedBrain(held(started, release, "Late.")), clock=clock)
    other = Desk(settings, brain=ScriptedBrain(Reply("In time.")), clock=clock)
    async with slow, other:
        stalled = asyncio.create_task(Chat(slow)("hello", key="k"))
        await started.wait()
        clock.advance(minutes=1)
        answered = await Chat(other)("hello", key="k")
        release.set()
        assert (await stalled).reply == answered.reply
        assert await Chat(other).said_by("assistant") == [answered.reply]


async def test_a_conversation_survives_a_restart(tmp_path):
    settings = {"database_url": f"sqlite:///{tmp_path}/desk.db"}
    async with Desk(settings, brain=ScriptedBrain(Reply("Noted."))) as desk:
        await Chat(desk)("My name is Ada")
    brain = ScriptedBrain(lambda view: Reply(view.history[0].text))
    async with Desk(settings, brain=brain) as desk:
        assert (await Chat(desk)("What did I say?")).reply == "My name is Ada"


@pytest.mark.parametrize(("owner", "other"), [("C-1", "C-2"), ("C-1", None), (None, "C-1")])
async def test_another_caller_is_denied(scripted, owner, other):
    desk = scripted(Reply("Private."))
    await Chat(desk, user=owner)("hello")
    with pytest.raises(Denied):
        await Chat(desk, user=other)("let me in")
    with pytest.raises(Denied):
        await Chat(desk, user=other).said_by("customer")
    assert await Chat(desk, user=owner).said_by("customer") == ["hello"]


async def test_a_caller_lists_only_their_own_conversations_by_id_or_address(scripted, clock):
    desk = scripted(*[Reply("Hello.")] * 3)
    await desk.save_customer(Customer("C-1", "Ada", "Ada@Example.com"))
    for conversation, user in (("a", "C-1"), ("b", "C-2"), ("c", "ada@example.com")):
        clock.advance(minutes=1)
        await Chat(desk, conversation, user)("hello")
    assert await desk.conversations(Caller("C-1")) == ["c", "a"]
    assert await desk.conversations(Caller("C-2"), limit=1) == ["b"]


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), (" \n\x00", "empty"), ("a" * 8001, "8,000")])
async def test_an_unusable_message_is_refused_and_disturbs_nothing(scripted, text, cause):
    desk = scripted(Reply("Fine."))
    with pytest.raises(InputError, match=cause):
        await Chat(desk)(text)
    assert records(desk, "conversations") == []
    assert (await Chat(desk)("a" * 8000)).outcome == "answer"


async def test_a_brain_gets_five_steps(scripted):
    calls = []

    @tool
    def look() -> str:
        calls.append(1)
        return "Nothing."

    turn = await Chat(scripted(*[Call("look")] * 9, tools=[look]))("hello")
    assert (len(calls), turn.outcome) == (5, "decline")


async def test_a_brain_that_raises_gets_an_apology_and_the_offer_of_a_person(scripted):
    turn = await Chat(scripted(lambda view: 1 / 0))("hello")
    assert turn.outcome == "decline"
    assert "went wrong" in turn.reply
    assert "person" in turn.reply


async def test_a_script_that_runs_out_says_so(scripted):
    with pytest.raises(SetupError, match="no step left"):
        await Chat(scripted())("hello")


@pytest.mark.parametrize("claimed", ["escalate", "route", "silent"])
async def test_words_alone_cannot_claim_a_handoff(scripted, claimed):
    desk = scripted(Reply("Transferring you.", claimed))
    assert (await Chat(desk)("hello")).outcome == "answer"
    assert records(desk, "conversations")[0]["status"] == "bot"


async def test_a_desk_can_reword_a_phrase(scripted):
    desk = scripted(Reply("Yes?"), name="Acme", phrases={"chat": {"introduction": "{name}'s robot here."}})
    assert (await Chat(desk)("hello")).reply == "Acme's robot here.\n\nYes?"


@pytest.mark.own_database
async def test_a_full_disk_is_named_and_loses_nothing(tmp_path, monkeypatch):
    settings = {"database_url": f"sqlite:///{tmp_path}/desk.db"}
    async with Desk(settings, brain=ScriptedBrain(Reply("Kept."))) as desk:
        await Chat(desk)("before")
    connect = sqlite3.dbapi2.connect

    def on_a_full_disk(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite takes this as "no more than now".
        return connection

    with monkeypatch.context() as patched:
        patched.setattr(sqlite3.dbapi2, "connect", on_a_full_disk)
        async with Desk(settings, brain=ScriptedBrain()) as desk:
            with pytest.raises(StorageError, match="disk is full"):
                await Chat(desk)("x" * 8000)
    async with Desk(settings, brain=ScriptedBrain(Reply("Back."))) as desk:
        await Chat(desk)("after")
        assert await Chat(desk).said_by("customer") == ["before", "after"]
