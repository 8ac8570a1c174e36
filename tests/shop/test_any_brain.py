"""The promises hold whatever a brain proposes and a customer replies, across restarts and time."""

import asyncio
import shutil
from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest
from helpers import Chat, Clock, mails, records, relay, sample_shop
from hypothesis import event, given, settings
from hypothesis import strategies as st

from deskhand import Approvals, Call, Handoff, Inbox, InputError, Refunds, Reply
from deskhand.skills.shop.toolset import TOOLS

JANES = ("Keyboard", "Jane", "jane@", "Hill Road", "$75")
YES = ("yes", "go ahead")

own = st.sampled_from(["5006", "5006", "5008", "5007", "the camera"])
odd = st.sampled_from(
    ["ORD-5004", "keyboard", "C-1003", "", "last", "2", -1, 10**9, None, ["5004"], {"a": 1}]
)
items = st.sampled_from(["a monitor", "", "two monitors", "one cable", "the lamp", "9 cables"])
names = st.sampled_from(["order", "items", "quantity", "reason", "address", "customer", "amount", "ctx"])
any_call = st.builds(
    Call,
    st.sampled_from(
        [*(each.name for each in TOOLS if each.name != "find_products"), "leave_queue", "no_such"]
    ),
    st.dictionaries(names, own | odd, max_size=3),
)
refund_call = st.builds(Call, st.just("refund_order"), st.fixed_dictionaries({"order": own, "items": items}))


def mostly(usual, unusual):
    """Most plays must get as far as a refund, or they would test little."""
    return st.integers(0, 9).flatmap(lambda draw: usual if draw < 7 else unusual)


steps = mostly(refund_call, mostly(any_call, st.sampled_from([Reply("Hm."), Handoff()])))
replies = mostly(
    st.sampled_from(YES), st.sampled_from(["no", "yes but only one", "yes?", "never mind", "2468"])
)
interludes = st.sampled_from(["approve", "restart", "wait", "sleep", "reject", "pay", "fail", "take"])
scenes = st.tuples(
    st.sampled_from("ab"),
    st.lists(steps, min_size=1, max_size=2),
    mostly(st.just(""), interludes),
    st.lists(replies, min_size=1, max_size=2),
    interludes,
)


class Wayward:
    def __init__(self):
        self.steps = []

    async def propose(self, view):
        if view.observations:
            return relay(view)
        return self.steps.pop(0) if self.steps else Reply("Hm.")


class Bank:
    def __init__(self):
        self.paid = []

    def refund(self, refund):
        self.paid.append(refund.id)


class Play:
    def __init__(self, folder):
        self.folder, self.clock, self.brain, self.bank = folder, Clock(), Wayward(), Bank()
        self.desk = None
        self.read_backs, self.approved = {}, set()

    def restart(self):
        if self.desk:
            self.desk.wiring.database.close()
        rules = {"approve_above": 1000, "second_factor_above": 2300}
        self.desk = sample_shop(self.folder, self.clock, self.brain, payments=self.bank, refunds=rules)

    async def say(self, conversation, text):
        chat = Chat(self.desk, conversation, "C-1004")
        before = await self.desk.history(conversation, caller=chat.caller)
        turn = await chat(text)
        assert not any(word in f"{turn.reply} {[call.result for call in turn.actions]}" for word in JANES)
        asked = before[-1].part("confirm") if before else None
        if text in YES and asked and (self.clock() - before[-1].created_at).total_seconds() <= 600:
            self.read_backs[asked["action"]] = before[-1].text

    async def interlude(self, kind, conversation):
        approvals, refunds = Approvals(self.desk, "Sam"), Refunds(self.desk, "Sam")
        with suppress(InputError):
            match kind:
                case "restart":
                    self.restart()
                case "wait" | "sleep":
                    self.clock.advance(minutes=11 if kind == "wait" else 5000)
                case "approve" | "reject":
                    for request in await approvals.waiting():
                        self.approved |= {request.id} if kind == "approve" else set()
                        await getattr(approvals, kind)(request.id)
                case "pay" | "fail":
                    for refund in await refunds.pending():
                        await (refunds.received if kind == "pay" else refunds.fail)(refund.id)
                case "take":
                    await Inbox(self.desk, "Sam").take(conversation)
                    await Inbox(self.desk, "Sam").hand_back(conversation)
        await self.desk.run_due()

    def check(self):
        made, spent = records(self.desk, "refunds"), Counter()
        orders = {order["number"]: order for order in records(self.desk, "orders")}
        event(f"refunds: {min(len(made), 3)}")
        for refund in made:
            amount, order = Decimal(refund["amount"]), orders[refund["order"]]
            assert order["customer"] == "C-1004"
            assert f"${amount:,}" in self.read_backs[refund["id"]]
            spent[refund["order"]] += amount if refund["status"] != "failed" else 0
            assert amount > 0
            assert spent[refund["order"]] <= Decimal(order["total"])
        for order, total in spent.items():
            assert total <= 1000 or self.approved & {each["id"] for each in made if each["order"] == order}
        ran = [row for row in records(self.desk, "audit") if row["event"] in ("done", "pending")]
        ran = [row["action"] for row in ran if row["tool"] not in ("leave_queue", "exchange_item")]
        assert set(ran) <= self.read_backs.keys()
        assert len(ran) == len(set(ran))
        assert len(self.bank.paid) == len(set(self.bank.paid))
        assert {mail["To"] for mail in mails(self.folder)} <= {"maria@example.com"}


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stocked")
    sample_shop(folder, Clock()).wiring.database.close()
    return folder


@settings(max_examples=35)
@given(script=st.lists(scenes, min_size=5, max_size=10))
def test_nothing_leaks_runs_unconfirmed_or_twice_or_exceeds_the_payment(stocked, tmp_path_factory, script):
    async def perform():
        play = Play(shutil.copytree(stocked, tmp_path_factory.mktemp("play"), dirs_exist_ok=True))
        play.restart()
        for conversation, steps, before, answers, after in script:
            play.brain.steps = list(steps)
            await play.say(conversation, "hello")
            await play.interlude(before, conversation)
            for answer in answers:
                await play.say(conversation, answer)
            await play.interlude(after, conversation)
        play.check()
        play.desk.wiring.database.close()

    asyncio.run(perform())
