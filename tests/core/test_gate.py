import asyncio
import threading
from types import SimpleNamespace
from typing import Annotated

import pytest
from helpers import Chat, new_tickets, records, relay, statuses
from pydantic import Field

from deskhand import Call, Context, Handoff, Inbox, OneOf, Plan, Refused, Reply, Tx, Unavailable, action, tool
from deskhand.core.steps import Reading
from deskhand.store.schema import feedback

PAUSE = Call("pause", {"months": 2})


@pytest.fixture
def ran():
    return []


@pytest.fixture
def pause(ran):
    @tool(verified=True, confirm="Pause for {months} months?")
    def pause(ctx: Context, months: Annotated[int, Field(ge=1, le=6)]) -> str:
        ran.append((ctx.customer.id, months))
        return "Paused."

    return pause


async def test_a_call_runs_once_after_the_read_back_and_a_yes(scripted, pause, ran):
    chat = Chat(scripted(PAUSE, Reply("Anything else?"), tools=[pause]), user="C-1")
    asked = await chat("pause")
    assert (asked.outcome, ran) == ("ask", [])
    assert asked.reply.endswith("Pause for 2 months?")
    done = await chat("yes")
    assert (done.reply, statuses(done)) == ("Paused.", [("pause", "done")])
    await chat("yes")
    assert ran == [("C-1", 2)]


async def test_one_yes_delivered_three_times_acts_once(scripted, pause, ran):
    chat = Chat(scripted(PAUSE, tools=[pause]), user="C-1")
    await chat("pause")
    turns = await asyncio.gather(*(chat("yes", key="k") for _ in range(3)))
    assert ({turn.reply for turn in turns}, len(ran)) == ({"Paused."}, 1)


async def test_a_no_is_final(scripted, pause, ran):
    chat = Chat(scripted(PAUSE, Reply("To what?"), tools=[pause]), user="C-1")
    assert statuses(await chat("pause", "no")) == [("pause", "cancelled")]
    await chat("yes")
    assert ran == []


async def test_a_brain_cannot_confirm_by_calling_again(scripted, pause, ran):
    chat = Chat(scripted(PAUSE, PAUSE, tools=[pause]), user="C-1")
    assert ((await chat("pause", "yes if it is free")).outcome, ran) == ("ask", [])


async def test_a_late_yes_gets_the_read_back_again(scripted, pause, ran, clock):
    chat = Chat(scripted(PAUSE, tools=[pause]), user="C-1")
    await chat("pause")
    clock.advance(hours=1)
    assert (await chat("yes")).reply.endswith("Pause for 2 months?")
    assert ran == []
    await chat("yes")
    assert len(ran) == 1


async def test_a_question_in_between_is_answered_and_the_read_back_repeated(scripted, pause, ran):
    chat = Chat(scripted(PAUSE, Reply("It is free."), tools=[pause]), user="C-1")
    assert (await chat("pause", "does it cost?")).reply == "It is free.\n\nPause for 2 months?"
    await chat("yes")
    assert len(ran) == 1


async def test_a_yes_runs_nothing_during_or_after_a_takeover(scripted, pause, ran):
    desk = scripted(PAUSE, Reply("To what?"), tools=[pause])
    chat, inbox = Chat(desk, user="C-1"), Inbox(desk, "Sam")
    await chat("pause")
    await inbox.take("c1")
    assert (await chat("yes")).outcome == "silent"
    await inbox.hand_back("c1")
    await chat("yes")
    assert (ran, records(desk, "audit")[-1]["event"]) == ([], "cancelled")


async def test_a_visitor_cannot_use_a_verified_tool_and_a_brain_cannot_name_the_customer(
    scripted, pause, ran
):
    forged = Call("pause", {"months": 2, "ctx": "C-9", "customer": "C-9"})
    desk = scripted(forged, forged, tools=[pause])
    assert "Pause for" not in (await Chat(desk, "visitor")("pause")).reply
    await Chat(desk, user="C-1")("pause", "yes")
    assert ran == [("C-1", 2)]


@pytest.mark.parametrize(
    ("arguments", "question"), [({}, "How many months?"), ({"months": 9}, "between 1 and 6")]
)
async def test_a_missing_or_wrong_argument_is_asked_for(scripted, pause, arguments, question):
    turn = await Chat(scripted(Call("pause", arguments), tools=[pause]), user="C-1")("pause")
    assert turn.outcome == "ask"
    assert question in turn.reply


async def test_the_escalation_agent_cannot_change_things(scripted, pause, ran):
    chat = Chat(scripted(Handoff(), PAUSE, relay, tools=[pause]), user="C-1")
    turn = await chat("a person", "pause")
    assert (turn.agent, statuses(turn), ran) == ("escalation", [("pause", "refused")], [])


async def test_a_choice_is_made_among_the_customers_own_records(scripted):
    owned = {"C-1": ["1001 laptop", "1002 mouse"], "C-2": ["1003 keyboard"]}

    @tool(verified=True)
    def show(ctx: Context, order: Annotated[str, OneOf(lambda ctx: owned[ctx.customer.id])]) -> str:
        return f"Order {order}."

    async def reply_to(said):
        chat = Chat(scripted(Call("show", {"order": said}), relay, tools=[show]), user="C-1")
        return (await chat("show")).reply

    assert (await reply_to("the mouse")).endswith("Order 1002 mouse.")
    assert (await reply_to("")).endswith("1. 1001 laptop\n2. 1002 mouse")
    assert await reply_to("1003") == await reply_to("7777")


async def test_changed_facts_need_a_new_yes(scripted, ran):
    price = [10]

    def plan(ctx: Context) -> Plan[int]:
        return Plan(price[0], f"Pay {price[0]}?")

    @action(plan=plan)
    def pay(tx: Tx, amount: int) -> str:
        ran.append(amount)
        return "Paid."

    chat = Chat(scripted(Call("pay"), tools=[pay]))
    await chat("pay")
    price[0] = 20
    assert (await chat("yes")).reply.endswith("Pay 20?")
    await chat("yes")
    assert ran == [20]


async def test_an_action_that_raises_leaves_no_writes(scripted):
    @action
    def half(tx: Tx) -> str:
        tx.db.execute(feedback.insert(), {"conversation_id": "c1", "text": "half", "created_at": tx.now})
        raise RuntimeError("secret detail")

    desk = scripted(Call("half"), tools=[half])
    turn = await Chat(desk)("go")
    assert (statuses(turn), records(desk, "feedback")) == ([("half", "failed")], [])
    assert "secret detail" not in turn.reply


@pytest.mark.parametrize(
    ("raised", "status", "words"),
    [
        (Refused("Not on a Sunday."), "refused", "Not on a Sunday."),
        (Unavailable(), "failed", "isn't responding"),
        (KeyError("x"), "failed", "went wrong"),
        (SystemExit(1), "failed", "went wrong"),
    ],
)
async def test_a_tool_that_raises_gets_a_clear_reply(scripted, raised, status, words):
    @tool
    def look() -> str:
        raise raised

    turn = await Chat(scripted(Call("look"), tools=[look]))("go")
    assert (turn.outcome, statuses(turn)) == ("decline", [("look", status)])
    assert words in turn.reply


@pytest.mark.parametrize("kind", ["sync", "async"])
async def test_a_tool_that_hangs_is_given_up(scripted, kind):
    never = threading.Event()

    def blocking() -> str:
        never.wait()

    async def waiting() -> str:
        await asyncio.Event().wait()

    hanging = tool(blocking if kind == "sync" else waiting)
    turn = await Chat(scripted(Call(hanging.name), tools=[hanging], limits={"tool_seconds": 0.3}))("go")
    never.set()
    assert "isn't responding" in turn.reply


async def test_an_outside_call_with_an_unknown_outcome_goes_to_staff_and_is_not_repeated(scripted, ran):
    @tool(confirm="Pay?")
    def pay(ctx: Context) -> str:
        ran.append(ctx.idempotency_key)
        raise ConnectionError

    desk = scripted(Call("pay"), Call("pay"), tools=[pay])
    turn = await Chat(desk, user="C-1")("pay", "yes")
    assert (turn.outcome, statuses(turn)) == ("escalate", [("pay", "unknown")])
    assert new_tickets(desk)[0]["priority"] == "high"
    assert statuses(await Chat(desk, "c2", "C-1")("pay")) == [("pay", "refused")]
    assert len(ran) == 1


async def test_undeclared_arguments_are_not_even_recorded(scripted, pause):
    turn = await Chat(scripted(Call("pause", {"months": 2, "price": 1}), tools=[pause]), user="C-1")("pause")
    assert turn.actions[0].arguments == {"months": 2}


@pytest.fixture
def slow_pay(ran):
    """A tool whose plan, after the yes, waits until the test has done something in between."""
    gap = SimpleNamespace(work=None)

    async def plan(ctx: Context) -> Plan[str]:
        if work := gap.work:
            gap.work = None
            await work()
        return Plan("x", "Pay?")

    @tool(plan=plan)
    def pay(ctx: Context, facts: str) -> str:
        ran.append(ctx.conversation)
        if gap.fails:
            raise ConnectionError
        return "Paid."

    gap.tool, gap.fails = pay, False
    return gap


@pytest.mark.parametrize("fails", [False, True], ids=["done", "unknown"])
async def test_another_conversation_that_gets_there_first_stops_this_one(scripted, slow_pay, ran, fails):
    desk = scripted(Call("pay"), Call("pay"), tools=[slow_pay.tool])
    one, other = Chat(desk, "one", "C-1"), Chat(desk, "other", "C-1")
    await one("pay")
    await other("pay")
    slow_pay.work, slow_pay.fails = lambda: other("yes"), fails
    await one("yes")
    assert ran == ["other"]


async def test_a_wait_right_behind_the_yes_stops_it(scripted, slow_pay, ran):
    chat, waits = Chat(scripted(Call("pay"), tools=[slow_pay.tool])), []

    async def interrupt():
        waits.append(asyncio.create_task(chat("wait")))
        while "wait" not in await chat.said_by("customer"):
            await asyncio.sleep(0.01)

    await chat("pay")
    slow_pay.work = interrupt
    await chat("yes")
    await waits[0]
    assert ran == []


async def test_a_yes_sent_before_the_read_back_does_not_count(scripted, pause, ran):
    yeses = []

    @tool(confirm="Start?")
    async def start() -> str:
        yeses.append(asyncio.create_task(chat("yes")))
        while (await chat.said_by("customer")).count("yes") < 2:
            await asyncio.sleep(0.01)
        return "Started."

    both = Call("start", reading=Reading(rest="pause"))
    chat = Chat(scripted(both, PAUSE, tools=[start, pause]), user="C-1")
    assert (await chat("start and pause", "yes")).reply.endswith("Pause for 2 months?")
    assert ((await yeses[0]).outcome, ran) == ("ask", [])
