"""Gateways that can be asked what they have done."""

import pytest
from helpers import Chat, records

from deskhand import InputError, NeedsPerson, Refunds, Unavailable
from deskhand.core import actions, conversations, jobs
from deskhand.core.news import Listeners
from deskhand.office.jobs import Jobs
from deskhand.skills.shop import payouts
from deskhand.skills.shop.service import Payout

PENDING, DONE = Payout("pending", "r1"), Payout("done", "r1")
FAILED = Payout("failed", "r1", "The card has expired.")


class Gateway:
    """It keeps no idempotency keys, so each call that gets through pays."""

    def __init__(self):
        self.made, self.answer, self.before, self.after, self.is_down = [], DONE, [], [], False

    def refund(self, refund):
        if self.before:
            raise self.before.pop()
        self.made.append(self.answer)
        if self.after:
            raise self.after.pop()
        return self.answer

    def find(self, refund):
        if self.is_down:
            raise Unavailable("Down.")
        return self.made[-1] if self.made else None


class Case:
    def __init__(self, open_shop, clock):
        self.gateway, self.clock, self.news = Gateway(), clock, []
        self.desk = open_shop(payments=self.gateway)
        self.desk.wiring.handlers[payouts.CHECK_JOB] = payouts.check
        self.desk.wiring.services[Listeners] = Listeners([lambda db, news: self.news.append(news)])
        self.chat, self.staff = Chat(self.desk, user="C-1004"), Refunds(self.desk, "Sam")

    async def ask(self):
        await self.chat("cancel_order order=5008", "yes")
        await self.desk.run_due()

    async def wait(self, hours=1, times=1):
        for _ in range(times):
            self.clock.advance(hours=hours)
            await self.desk.run_due()

    async def hear(self, payout):
        self.gateway.made[-1:] = [payout]
        with self.desk.wiring.database.writing() as db:
            jobs.add(db, payouts.CHECK_JOB, self.refund["id"], self.clock())
        await self.desk.run_due()

    @property
    def refund(self):
        return records(self.desk, "refunds")[0]

    @property
    def alert(self):
        with self.desk.wiring.database.reading() as db:
            return conversations.get(db, "c1").alert or ""

    @property
    def statuses(self):
        with self.desk.wiring.database.reading() as db:
            return self.refund["stage"], actions.get(db, self.refund["id"]).status

    async def last_said(self):
        return (await self.chat.said_by("assistant"))[-1]


@pytest.fixture
def case(open_shop, clock):
    return Case(open_shop, clock)


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("fault", [TimeoutError(), Unavailable("500"), KeyError()])
async def test_an_unknown_outcome_is_looked_up_and_not_repeated(case, when, fault):
    getattr(case.gateway, when).append(fault)
    await case.ask()
    assert case.statuses == ("sending", "pending")
    await case.wait(times=2)
    assert (case.gateway.made, case.statuses, case.alert) == ([DONE], ("done", "done"), "")
    assert [(news.kind, news.record) for news in case.news if news.kind.startswith("refund.")] == [
        (kind, case.refund["id"]) for kind in ("refund.created", "refund.paid")
    ]


async def test_a_pending_refund_is_followed_to_its_end_without_events(case):
    case.gateway.answer = PENDING
    await case.ask()
    assert "is pending" in (await case.chat("refund_status")).reply
    await case.wait(hours=24, times=6)
    assert (case.statuses, case.alert) == (("accepted", "pending"), "")
    await case.wait(hours=24)
    assert "over a week" in case.alert
    case.gateway.made = [DONE]
    await case.wait(hours=6)
    assert (case.statuses, case.alert) == (("done", "done"), "")
    assert "has been paid" in await case.last_said()


@pytest.mark.parametrize(("first", "said"), [(PENDING, "has not been paid"), (DONE, "since reported")])
async def test_a_late_failure_reaches_the_customer_and_staff_once(case, first, said):
    case.gateway.answer = first
    await case.ask()
    for payout in (FAILED, FAILED, DONE, PENDING):
        await case.hear(payout)
    assert case.statuses == ("failed", "failed")
    assert said in await case.last_said()
    assert "The card has expired." in case.alert
    assert [news.kind for news in case.news].count("refund.failed") == 1


async def test_an_outage_reaches_staff_and_loses_nothing(case):
    case.gateway.is_down = True
    await case.ask()
    assert case.alert == ""
    await case.wait(times=3)
    assert (case.refund["stage"], "over an hour" in case.alert) == ("to_send", True)
    case.gateway.is_down = False
    await case.wait()
    assert (case.gateway.made, case.refund["stage"], case.alert) == ([DONE], "done", "")


@pytest.mark.parametrize(("when", "stage", "made"), [("before", "to_pay", []), ("after", "done", [DONE])])
async def test_staff_get_a_refund_only_once_the_gateway_surely_has_not_paid_it(case, when, stage, made):
    getattr(case.gateway, when).append(TimeoutError())
    await case.ask()
    case.gateway.is_down = True
    for _ in range(2):
        await case.wait()
        for mark in (case.staff.paid, case.staff.fail):
            with pytest.raises(InputError, match="cannot be done"):
                await mark("ORD-5008")
        if case.refund["stage"] == "sending":
            await case.staff.take_over("ORD-5008")
    case.gateway.is_down = False
    await case.wait(times=2)
    assert (case.refund["stage"], case.gateway.made) == (stage, made)


async def test_a_request_still_on_its_way_is_waited_for(case):
    case.gateway.before.append(TimeoutError())
    await case.ask()
    await case.staff.take_over("ORD-5008")
    await case.wait(hours=1 / 60)
    assert case.refund["stage"] == "recalling"


async def test_staff_cannot_touch_what_the_gateway_has_accepted(case):
    case.gateway.answer = PENDING
    await case.ask()
    for step in (case.staff.paid, case.staff.fail, case.staff.take_over):
        with pytest.raises(InputError, match="accepted"):
            await step("ORD-5008")


async def test_an_accepted_refund_that_vanishes_is_never_sent_again(case):
    case.gateway.answer = PENDING
    await case.ask()
    case.gateway.made.clear()
    await case.wait(times=2)
    assert (case.gateway.made, case.refund["stage"], "not known" in case.alert) == ([], "unknown", True)


@pytest.mark.parametrize("mark", ["paid", "fail"])
async def test_a_payment_that_turns_up_after_staff_have_acted_is_counted_and_flagged(case, mark):
    case.gateway.before.append(NeedsPerson("", why="It was paid in cash."))
    await case.ask()
    assert (case.refund["stage"], "paid in cash" in case.alert) == ("to_pay", True)
    await getattr(case.staff, mark)("ORD-5008")
    await case.hear(DONE)
    assert (case.statuses, "not paid twice" in case.alert) == (("done", "done"), True)


async def test_without_its_gateway_a_refund_is_for_staff_to_look_up(case, open_shop):
    case.gateway.answer = PENDING
    await case.ask()
    case.desk = open_shop()
    await Refunds(case.desk, "Sam").take_over("ORD-5008")
    await case.wait()
    assert (await Jobs(case.desk, "Sam").unfinished()).items == []
    assert case.refund["stage"] == "unknown"
