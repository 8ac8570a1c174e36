import asyncio
import json
import subprocess
import sys
from datetime import timedelta

import pytest
from helpers import Chat, Clock, new_tickets, records, refunds, sample_shop, statuses

from deskhand import Approvals, InputError, Line, Money, Order, Refunds, Refused, Unavailable
from deskhand.core.wiring import utc_now
from deskhand.office.imports import import_file
from deskhand.skills.shop import orders, tables

LINES = [
    Line("Mug - Blue", 3, Money(1000), "MB"),
    Line("Mug - Red", 1, Money(1000), "MR"),
    Line("Laptop", 1, Money(5000)),
    Line("Laptop Charger", 1, Money(1000), discount=Money(500)),
]


@pytest.fixture
def with_order(open_shop, clock):
    """Ann's order 7001 lists at $95, and she paid $76 for it with a fifth off, plus $4 of shipping."""

    def make(days_ago=1, rules=None, payments=None, **fields):
        desk = open_shop(refunds=rules or {}, payments=payments, samples={"customers": [{"id": "ann"}]})
        usual = {"status": "delivered", "total": Money(8000), "shipping": Money(400), "lines": LINES}
        order = Order(number="7001", placed_at=clock() - timedelta(days=days_ago), **usual | fields)
        with desk.wiring.database.writing() as db:
            db.execute(tables.orders.insert(), orders.as_row(order, "ann", None))
        return desk, Chat(desk, user="ann")

    return make


def refund(items="", **more):
    return "; ".join([f"refund_order order=7001; items={items}", *(f"{k}={v}" for k, v in more.items())])


def amounts(desk):
    return [amount for _, amount, _ in refunds(desk)]


def show_refunded(desk, cents):
    with desk.wiring.database.writing() as db:
        db.execute(tables.orders.update(), {"refunded": cents})


@pytest.mark.parametrize(
    ("items", "amount"),
    [
        ("", "80.00"),
        ("the laptop", "40.00"),
        ("only the charger", "4.00"),
        ("two blue mugs", "16.00"),
        ("a blue mug and the laptop", "48.00"),
        ("the mugs", "32.00"),
        ("the blue mugs but keep one", "16.00"),
        ("I got 3 blue mugs, one is cracked, refund that one", "8.00"),
        ("the laptop but I still want the charger", "40.00"),
        ("the laptop is lovely but the red mug is too small", "8.00"),
        ("I bought a laptop, a charger and a red mug. The charger sparks", "4.00"),
        ("everything except the laptop", "36.00"),
        ("the red mug I got 3 days ago for $10", "8.00"),
    ],
)
async def test_a_refund_is_the_share_of_what_was_paid(with_order, items, amount):
    desk, chat = with_order()
    assert f"${amount}" in (await chat(refund(items))).reply
    assert refunds(desk) == []
    await chat("yes")
    assert refunds(desk) == [("7001", amount, "pending")]


async def test_parts_add_up_to_what_was_paid_and_no_more(with_order):
    desk, chat = with_order(total=Money(8001))
    for items in ("a blue mug", "charger", "laptop"):
        await chat(refund(items), "yes")
    assert "no more than 2" in (await chat(refund("blue mug", quantity=3))).reply
    assert "already" in (await chat(refund("charger"))).reply
    await chat(refund(), "yes")
    assert sorted(amounts(desk), key=float) == ["4.00", "8.00", "28.01", "40.00"]
    assert "already" in (await chat(refund())).reply


async def test_an_unclear_item_is_asked_about(with_order):
    turn = await with_order()[1](refund("the mug"))
    assert turn.reply.endswith("- Mug - Blue\n- Mug - Red")


@pytest.mark.parametrize(
    ("items", "said"),
    [
        ("$10 back on the laptop", "whole items"),
        ("refund the shipping", "whole items"),
        ("the laptop bag is torn, refund just the bag", "Which of these"),
        ("refund the shoes", "Which of these"),
        ("refund the laptop bag please", "Which of these"),
        ("half of the blue mugs", "How many"),
    ],
)
async def test_a_request_for_less_never_becomes_a_refund_of_more(with_order, items, said):
    desk, chat = with_order()
    assert said in (await chat(refund(items))).reply
    await chat("yes")
    assert refunds(desk) == []


async def test_a_part_is_capped_at_what_is_left(with_order):
    assert "$10.00" in (await with_order(refunded=Money(7000))[1](refund("laptop"))).reply


async def test_limits_count_the_parts_together(with_order):
    _, chat = with_order(rules={"approve_above": 20})
    turns = [await chat(refund("a blue mug"), "yes") for _ in range(3)]
    assert [turn.actions[0].status for turn in turns] == ["pending", "pending", "awaiting_staff"]
    assert "already waiting" in (await chat(refund("charger"))).reply


@pytest.mark.parametrize(
    "case",
    [
        {"rules": {"approve_above": None}},
        {"total": Money(8000, "EUR")},
        {"refunded": Money(100)},
        {"status": "cancelled"},
        {"status": "placed", "days_ago": 40},
    ],
)
async def test_what_the_rules_cannot_vouch_for_goes_to_staff(with_order, case):
    desk, chat = with_order(**case)
    assert ((await chat(refund("laptop"), "yes")).outcome, refunds(desk)) == ("route", [])


@pytest.mark.parametrize(
    ("case", "reason", "said"),
    [
        ({"days_ago": 30}, "", "Shall I"),
        ({"days_ago": 31}, "", "30 days of the order"),
        ({"days_ago": 31, "rules": {"window_from": "delivery"}, "delivered_at": Clock()()}, "", "Shall I"),
        ({"days_ago": 31, "rules": {"window_from": "delivery"}}, "", "30 days of the order"),
        ({"days_ago": 20, "rules": {"types": {"Computers": {"window_days": 14}}}}, "", "14 days"),
        (
            {"days_ago": 60, "rules": {"reasons": {"faulty": {"window_days": 90}}}},
            "it doesn't work",
            "Shall I",
        ),
        ({"days_ago": 60, "rules": {"reasons": {"faulty": {"window_days": 90}}}}, "not faulty", "30 days"),
        (
            {"rules": {"reasons": {"recall": {"to_staff": True, "words": ["on fire"]}}}},
            "It's on fire",
            "approve",
        ),
        ({"rules": {"final_sale": ["computer"]}}, "", "final-sale"),
        ({"rules": {"final_sale": ["laptops"]}}, "", "final-sale"),
        ({}, "it hasn't turned up", "approve"),
        ({"paid": False}, "", "Nothing has been paid"),
        ({"refunded": Money(8000)}, "", "already been refunded"),
    ],
)
async def test_the_rules_apply_and_are_named(with_order, case, reason, said):
    _, chat = with_order(lines=[Line("Laptop", 1, Money(8000), type="Tech > Computer")], **case)
    assert said in (await chat(refund(reason=reason))).reply


async def test_the_window_is_checked_at_the_yes_but_a_slow_approval_costs_nothing(with_order, clock):
    desk, chat = with_order(days_ago=30, rules={"approve_above": 10})
    await chat(refund("laptop"), "yes")
    clock.advance(days=2)
    await Approvals(desk, "Sam").approve("7001")
    assert amounts(desk) == ["40.00"]
    clock.advance(days=-2, hours=13, minutes=58)
    await chat(refund("charger"))
    clock.advance(minutes=5)
    assert statuses(await chat("yes")) == [("refund_order", "refused")]


async def test_the_shops_own_figure_is_neither_counted_twice_nor_forgotten(with_order):
    desk, chat = with_order(refunded=Money(1000))
    await chat(refund("laptop"), "yes")
    await Approvals(desk, "Sam").approve("7001")
    await Refunds(desk, "Sam").paid("7001")
    for shown in (1000, 5000):
        show_refunded(desk, shown)
        assert "$30.00" in (await chat(refund())).reply


async def test_goods_come_back_first_and_then_the_refund_follows(with_order):
    desk, chat = with_order(rules={"return_first": True})
    staff = Refunds(desk, "Sam")
    assert "Depot Road" in (await chat(refund(), "yes")).reply
    with pytest.raises(InputError, match="awaiting_goods"):
        await staff.paid("7001")
    await staff.received("7001")
    assert refunds(desk) == [("7001", "80.00", "pending")]
    await staff.paid("7001")
    assert refunds(desk) == [("7001", "80.00", "done")]
    assert "has been paid" in (await chat.said_by("assistant"))[-1]
    assert [row["event"] for row in records(desk, "audit")][-2:] == ["goods_received", "paid"]


async def test_asking_whether_starts_nothing(with_order):
    desk, chat = with_order()
    assert "$40.00" in (await chat("check_return order=7001; items=laptop")).reply
    await chat("yes")
    assert refunds(desk) == []


async def test_cancelling_and_redirecting_work_only_before_dispatch(open_shop):
    desk = open_shop()
    chat = Chat(desk, user="C-1004")
    for call in ("cancel_order order=5007", "change_address order=5007; address=1 Low Road, Hull"):
        assert (await chat(call)).outcome == "decline"
    await chat("change_address order=5008; address=1 Low Road, Hull", "yes", "cancel_order order=5008", "yes")
    order = records(desk, "orders")[-1]
    assert (order["status"], order["new_address"]) == ("cancelled", "1 Low Road, Hull")
    assert (refunds(desk), len(new_tickets(desk))) == ([("ORD-5008", "53.00", "pending")], 2)


async def test_a_closed_account_can_do_no_more(open_shop):
    desk = open_shop()
    chat = Chat(desk, user="C-1002")
    await chat("close_account", "yes")
    await Approvals(desk, "Sam").approve((await Approvals(desk, "Sam").waiting())[0].id)
    assert "closed" in (await chat("refund_order order=laptop")).reply
    assert "verified" not in (await Chat(desk, "c2")("John Doe 1234")).reply


class Gateway:
    def __init__(self, *faults):
        self.faults, self.calls = list(faults), []

    async def refund(self, refund):
        self.calls.append(refund.id)
        if self.faults:
            raise self.faults.pop(0)


@pytest.mark.parametrize(
    ("faults", "calls", "stage"),
    [
        ([], 1, "done"),
        ([Unavailable(), Unavailable()], 3, "done"),
        ([Refused("Card closed.")], 1, "failed"),
        ([TimeoutError()], 1, "unknown"),
    ],
)
async def test_a_gateway_is_asked_again_only_when_it_surely_did_nothing(
    with_order, clock, faults, calls, stage
):
    gateway = Gateway(*faults)
    desk, chat = with_order(payments=gateway)
    assert "pending" in (await chat(refund(), "yes")).reply
    for _ in range(4):
        await desk.run_due()
        clock.advance(hours=1)
    (made,) = records(desk, "refunds")
    assert (gateway.calls, made["stage"]) == ([made["id"]] * calls, stage)


async def test_a_crash_while_paying_goes_to_staff(with_order, open_shop, clock):
    gateway, paying = Gateway(), asyncio.Event()

    class Hanging:
        async def refund(self, refund):
            paying.set()
            await asyncio.Event().wait()

    desk, chat = with_order(payments=Hanging())
    await chat(refund(), "yes")
    working = asyncio.create_task(desk.run_due())
    await paying.wait()
    working.cancel()
    clock.advance(minutes=5)
    await open_shop(payments=gateway).run_due()
    assert (gateway.calls, records(desk, "refunds")[0]["stage"]) == ([], "unknown")
    assert "already" in (await chat(refund())).reply


YESES = """
import asyncio, json, sys
from pathlib import Path
from helpers import Chat, sample_shop
from deskhand.core.wiring import utc_now

async def main():
    async with sample_shop(Path(sys.argv[1]), utc_now) as desk:
        print(flush=True)
        sys.stdin.readline()
        turns = await asyncio.gather(*(Chat(desk, name, "C-1002")("yes") for name in "ab" * 5))
        print(json.dumps([turn.id for turn in turns for call in turn.actions if call.status == "pending"]))

asyncio.run(main())
"""


async def test_twenty_yeses_from_two_processes_and_two_conversations_make_one_refund(tmp_path, pytestconfig):
    async with sample_shop(tmp_path, utc_now) as desk:
        for name in "ab":
            await Chat(desk, name, "C-1002")("refund_order order=laptop")
        options = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "cwd": pytestconfig.rootpath / "tests",
        }
        servers = [subprocess.Popen([sys.executable, "-c", YESES, tmp_path], **options) for _ in range(2)]
        for server in servers:
            server.stdout.readline()
        for server in servers:
            server.stdin.write(b"\n")
            server.stdin.flush()
        receipts = {turn for server in servers for turn in json.loads(server.communicate(timeout=120)[0])}
        assert (len(receipts), refunds(desk)) == (1, [("ORD-5003", "1200.00", "pending")])


async def test_an_old_export_imported_later_forgets_no_refund(open_shop, tmp_path):
    desk, old = open_shop(), tmp_path / "old.jsonl"
    old.write_text("\n".join(map(json.dumps, records(desk, "orders"))))
    chat = Chat(desk, user="C-1004")
    await chat("cancel_order order=5008", "yes")
    before = records(desk, "orders")
    import_file(desk.wiring, "orders", old)
    assert records(desk, "orders") == before
    assert "already" in (await chat("refund_order order=5008")).reply
