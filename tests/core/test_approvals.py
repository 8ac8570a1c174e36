"""A business's own tools get the whole gate by declaring it."""

import asyncio

import pytest
from helpers import Chat, mailed_codes, mails, records, statuses

from deskhand import Approvals, Context, Inbox, InputError, Money, Plan, Refused, SetupError, Tx, action, tool


@pytest.fixture
def ran():
    return []


@pytest.fixture
def world():
    return {"amount": 500, "error": None}


@pytest.fixture(params=[tool, action], ids=["outside", "in a transaction"])
def desk(request, open_shop, ran, world):
    def plan(ctx: Context, note: str = "") -> Plan[str]:
        if world.get("forbidden"):
            raise Refused("Not any more.")
        return Plan(note, "Add the credit?", amount=Money(world["amount"]), approval="It is a lot.")

    @request.param(plan=plan, verified=True)
    def add_credit(tx: Tx, note: str) -> str:
        if world["error"]:
            raise world["error"]
        ran.append((tx.customer.id, note))
        return "Credited."

    made = open_shop(tools=[add_credit])
    made.restart = lambda: open_shop(tools=[add_credit])
    made.is_outside = request.param is tool
    return made


async def ask(desk, conversation="c1", note="a"):
    turn = await Chat(desk, conversation, "C-1002")(f"add_credit note={note}", "yes")
    assert (turn.outcome, statuses(turn)) == ("route", [("add_credit", "awaiting_staff")])
    return next(
        each.id for each in await Approvals(desk, "Sam").waiting() if each.conversation == conversation
    )


async def told(desk):
    return (await Chat(desk, user="C-1002").said_by("assistant"))[-1]


def trail(desk):
    return [(row["event"], row["actor"]) for row in records(desk, "audit")]


async def test_an_approval_hours_later_runs_it_and_tells_the_customer(desk, ran, clock, tmp_path):
    request = await ask(desk)
    assert ran == []
    assert "waits for approval" in (await Inbox(desk, "Sam").waiting())[0].alert
    clock.advance(hours=20)
    await Approvals(desk.restart(), "Sam").approve(request[:8])
    await desk.run_due()
    assert ran == [("C-1002", "a")]
    assert "Credited." in await told(desk)
    assert "Credited." in mails(tmp_path)[-1].get_content()
    assert await Inbox(desk, "Sam").waiting() == []
    assert trail(desk) == [
        ("asked", "customer"),
        ("confirmed", "customer"),
        ("awaiting_staff", "desk"),
        ("approved", "staff:Sam"),
        ("done", "desk"),
    ]


async def test_two_approvals_with_a_restart_between_each_run_once(desk, ran):
    requests = [await ask(desk, "c1", "a"), await ask(desk, "c2", "b")]
    for request in requests:
        clicks = (Approvals(desk.restart(), "Sam").approve(request) for _ in range(3))
        assert sum(each is None for each in await asyncio.gather(*clicks, return_exceptions=True)) == 1
    assert [note for _, note in ran] == ["a", "b"]


async def test_a_rejection_is_final(desk, ran):
    request = await ask(desk)
    await Approvals(desk, "Sam").reject(request, "Too soon.")
    with pytest.raises(InputError, match="it is refused"):
        await Approvals(desk, "Sam").approve(request)
    assert (ran, trail(desk)[-1]) == ([], ("rejected", "staff:Sam"))
    assert "Too soon." in await told(desk)


async def test_an_approval_that_times_out_is_a_refusal(desk, ran, clock):
    request = await ask(desk)
    clock.advance(hours=73)
    with pytest.raises(InputError, match="in time"):
        await Approvals(desk, "Sam").approve(request)
    await desk.run_due()
    assert (ran, trail(desk)[-1]) == ([], ("expired", "desk"))
    assert "hasn't gone ahead" in await told(desk)


@pytest.mark.parametrize("change", [{"amount": 900}, {"forbidden": True}])
async def test_the_plan_is_checked_again_on_approval(desk, ran, world, change):
    request = await ask(desk)
    world.update(change)
    with pytest.raises(InputError, match="did not run"):
        await Approvals(desk, "Sam").approve(request)
    assert (ran, await Approvals(desk, "Sam").waiting()) == ([], [])
    assert "couldn't carry out" in await told(desk)


async def test_a_yes_is_tied_to_the_amount(desk, world):
    chat = Chat(desk, user="C-1002")
    await chat("add_credit")
    world["amount"] = 900
    assert statuses(await chat("yes")) == [("add_credit", "cancelled"), ("add_credit", "awaiting_customer")]


async def test_the_customer_can_withdraw_until_staff_decide(desk, ran):
    request = await ask(desk)
    assert "withdrawn" in (await Chat(desk, user="C-1002")("actually, never mind")).reply
    with pytest.raises(InputError, match="cancelled"):
        await Approvals(desk, "Sam").approve(request)
    assert ran == []


async def test_the_same_request_cannot_wait_twice(desk):
    await ask(desk)
    assert "already waiting" in (await Chat(desk, "c2", "C-1002")("add_credit note=a")).reply


async def test_a_late_notice_does_not_talk_over_staff(desk):
    request = await ask(desk)
    await Inbox(desk, "Sam").take("c1")
    await Approvals(desk, "Sam").approve(request)
    assert "Credited." in (await Chat(desk, user="C-1002").said_by("system"))[0]


async def test_a_yes_after_a_late_notice_is_not_a_yes_to_the_read_back_before_it(desk, ran):
    request, chat = await ask(desk), Chat(desk, user="C-1002")
    await chat("refund_order order=laptop")
    await Approvals(desk, "Sam").approve(request)
    assert ((await chat("yes")).outcome, records(desk, "refunds")) == ("ask", [])


async def test_a_fault_on_approval_is_never_taken_for_success(desk, ran, world):
    request, staff = await ask(desk), Approvals(desk, "Sam")
    world["error"] = ConnectionError()
    with pytest.raises(InputError):
        await staff.approve(request)
    world["error"] = None
    assert [each.status for each in await staff.waiting()] == [
        "unknown" if desk.is_outside else "awaiting_staff"
    ]
    if desk.is_outside:
        assert statuses(await Chat(desk, "c2", "C-1002")("add_credit")) == [("add_credit", "refused")]
        await staff.settle(request, happened=False)
        request = await ask(desk, "c3")
    await staff.approve(request)
    assert len(ran) == 1


async def test_without_staff_what_needs_approval_is_refused(open_shop):
    turn = await Chat(open_shop(staff={"enabled": False}), user="C-1002")("close_account", "yes")
    assert statuses(turn) == [("close_account", "refused")]
    assert "help@acme.example" in turn.reply


async def test_a_role_comes_from_the_host_and_is_checked_again_at_the_yes(open_shop, ran):
    @tool(role="manager", confirm="Open the till?")
    def open_till() -> None:
        ran.append(1)

    desk = open_shop(tools=[open_till])
    manager, clerk = Chat(desk, user="C-1", roles=["manager"]), Chat(desk, user="C-1")
    assert statuses(await clerk("open_till")) == [("open_till", "refused")]
    await manager("open_till")
    assert statuses(await clerk("yes")) == [("open_till", "refused")]
    await manager("open_till", "yes")
    assert ran == [1]


@pytest.fixture
def wire_money(ran):
    @tool(second_factor=True, confirm="Wire it?")
    def wire_money(to: str = "") -> None:
        ran.append(1)

    return wire_money


async def test_a_second_factor_is_another_way_and_not_the_same_one_twice(
    open_shop, wire_money, ran, tmp_path
):
    desk = open_shop(tools=[wire_money])
    chat = Chat(desk)
    await chat("wire_money", "John Doe 1234", "John Doe, PIN 1234", "yes")
    assert ran == []
    await desk.run_due()
    assert (await chat(mailed_codes(tmp_path)[-1])).reply.endswith("Wire it?")
    await chat("yes")
    assert ran == [1]


async def test_staff_stand_in_for_a_second_factor_that_the_customer_lacks(open_shop, wire_money, ran):
    turn = await Chat(open_shop(tools=[wire_money]), user="no-record")("wire_money", "yes")
    assert (statuses(turn), ran) == ([("wire_money", "awaiting_staff")], [])


async def test_one_read_back_open_in_two_conversations_runs_once(open_shop, ran):
    @tool(verified=True, confirm="Post a card?")
    def post_card() -> None:
        ran.append(1)

    desk = open_shop(tools=[post_card])
    chats = [Chat(desk, name, "C-1002") for name in "ab"]
    turns = [await chat(message) for message in ("post_card", "yes") for chat in chats]
    assert ran == [1]
    assert "another conversation" in turns[-1].reply


async def test_only_the_owner_waives_the_yes_and_the_rest_of_the_gate_stays(open_shop):
    desk = open_shop(own={"refund_order": {"read_back": False}, "close_account": {"read_back": False}})
    chat = Chat(desk, user="C-1002")
    assert statuses(await chat("refund_order order=laptop")) == [("refund_order", "pending")]
    assert statuses(await chat("refund_order order=mouse")) == [("refund_order", "refused")]
    assert statuses(await chat("close_account")) == [("close_account", "awaiting_staff")]
    with pytest.raises(SetupError, match="Did you mean 'refund_order'"):
        open_shop(own={"refund": {"read_back": False}})


def test_approval_needs_something_to_approve():
    with pytest.raises(SetupError, match="needs confirm or plan"):
        tool(approval=True)(lambda: None)
