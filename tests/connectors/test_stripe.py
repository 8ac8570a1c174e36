import json
import sys
from contextlib import ExitStack
from datetime import timedelta

import httpx2
import pytest
from helpers import Chat, Obedient, mails, records
from sqlalchemy import select
from standins.server import DROP, HANG, MOMENTS, After, Answer, kill, worker
from standins.stripe import CREATE, KEY, LIST, WEBHOOK_SECRET, Stripe, error, event, signed

from deskhand import Desk, Refunds, SetupError, Unavailable, web_app
from deskhand.core import conversations
from deskhand.office.imports import import_file
from deskhand.store.schema import jobs

SECRETS = {"STRIPE_SECRET_KEY": KEY, "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET}


class Shop:
    """Ann bought two mugs, and returns one. Only our id can stop that being paid twice."""

    def __init__(self, stripe, folder, clock, closing):
        self.stripe, self.folder, self.clock, self._closing = stripe, folder, clock, closing

    def open(self, payment="pi_1", price="40", currency="USD", number="#7001", seconds=20, **own):
        self.settings = {
            "skills": ["shop"],
            "currency": currency,
            "database_url": f"sqlite:///{self.folder}/desk.db",
            "refunds": {"return_first": False, "approve_above": 100000},
            "limits": {"tool_seconds": seconds},
            "stripe": {"api_url": self.stripe.url, **own},
        }
        options = {"brain": Obedient(), "clock": self.clock, "outbox": self.folder / "outbox"}
        self.desk = Desk(self.settings, secrets=SECRETS, **options)
        self._closing.callback(self.desk.wiring.database.close)
        order = {"Order": number, "Customer ID": "ann", "Email": "ann@example.com", "Date": "2027-03-01"}
        order |= {"Status": "delivered", "Item": "Mug", "Quantity": 2, "Price": price, "Currency": currency}
        (self.folder / "orders.jsonl").write_text(json.dumps(order | {"Payment Reference": payment}))
        import_file(self.desk.wiring, "orders", self.folder / "orders.jsonl")
        self.chat = Chat(self.desk, user="ann")
        return self

    async def ask(self):
        return await self.chat("refund_order order=mug; items=mug; quantity=1", "yes")

    async def refund(self):
        turn = await self.ask()
        await self.desk.run_due()
        return turn

    async def wait(self, times=1, **span):
        for _ in range(times):
            self.clock.advance(**span or {"hours": 1})
            await self.desk.run_due()

    async def hear(self, delivery):
        transport = httpx2.ASGITransport(web_app(self.desk))
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as client:
            answer = await client.post("/hooks/stripe", **delivery)
        await self.desk.run_due()
        return answer

    @property
    def stage(self):
        return records(self.desk, "refunds")[0]["stage"]

    @property
    def paid(self):
        return [each["amount"] for each in self.stripe.refunds if "deskhand_refund" in each["metadata"]]

    @property
    def alert(self):
        with self.desk.wiring.database.reading() as db:
            return conversations.get(db, "c1").alert or ""

    @property
    def causes(self):
        with self.desk.wiring.database.reading() as db:
            return list(db.scalars(select(jobs.c.last_error)))


@pytest.fixture
def stripe(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with Stripe() as stand_in:
        stand_in.take("pi_1", 8000)
        yield stand_in


@pytest.fixture
def shop(stripe, tmp_path, clock):
    with ExitStack() as closing:
        yield Shop(stripe, tmp_path, clock, closing)


@pytest.mark.parametrize("payment", ["pi_2", "ch_2"])
async def test_a_refund_is_paid_under_the_actions_id_and_nothing_else_is_sent(shop, stripe, payment):
    stripe.take(payment, 8000)
    assert "pending" in (await shop.open(payment).refund()).reply
    [made], [request] = records(shop.desk, "refunds"), stripe.seen(CREATE)
    assert (made["status"], made["reference"], shop.paid, shop.causes) == ("done", "re_1", [4000], [])
    assert request.headers["Idempotency-Key"] == request.form["metadata[deskhand_refund]"] == made["id"]
    assert "has been paid" in mails(shop.folder)[-1].get_content()
    assert not [name for each in stripe.requests for name in each.headers if name.lower().startswith("x-")]
    sdk = sys.modules["stripe"]
    assert (sdk.api_key, sdk.default_http_client, sdk.enable_telemetry) == (None, None, True)


async def killed(shop, moment):
    await shop.open().ask()
    command = worker(shop.settings, SECRETS)
    hold = kill(shop.stripe, CREATE, moment, command, database=shop.folder / "desk.db")
    assert (shop.stage, shop.paid) == ("sending", [] if moment == "before" else [4000])
    return hold


@pytest.mark.parametrize("moment", MOMENTS)
async def test_a_killed_process_leaves_one_refund_even_once_its_key_has_expired(shop, stripe, moment):
    await killed(shop, moment)
    stripe.let_a_day_pass()
    await shop.wait(times=2, hours=25)
    assert (shop.stage, shop.paid, shop.alert) == ("done", [4000], "")
    assert sum("has been paid" in said for said in await shop.chat.said_by("assistant")) == 1


async def test_a_killed_process_whose_request_arrives_after_the_repeat_leaves_one_refund(shop, stripe):
    hold = await killed(shop, "before")
    await shop.wait(minutes=2)
    hold.released.set()
    assert hold.answered.wait(60)
    assert (shop.stage, shop.paid, len(stripe.seen(CREATE))) == ("done", [4000], 2)


@pytest.mark.parametrize(
    ("call", "fault", "cause"),
    [
        (CREATE, Answer(503), "answered 503"),
        (CREATE, After(DROP), "could not be reached"),
        (CREATE, After(HANG), "answer"),
        (CREATE, After(Answer(200, b"<html>")), "not in the form"),
        (CREATE, After(Answer(200, {})), "not in the form"),
        (CREATE, error(409, "idempotency_key_in_use"), "answered 409"),
        (CREATE, error(403), "lacks a permission"),
        (CREATE, error(400, "balance_insufficient"), "too low"),
        (CREATE, Answer(404, b"Not a proxy's business"), "answered 404"),
        (LIST, Answer(200, b""), "not in the form"),
        (LIST, Answer(200, []), "not in the form"),
        (LIST, Answer(200, {"object": "list"}), "not in the form"),
        (LIST, Answer(200, {"object": "list", "data": [], "has_more": True}), "did not come to an end"),
    ],
)
async def test_a_fault_is_named_and_only_delays_the_refund(shop, stripe, call, fault, cause):
    stripe.script(call, fault)
    await shop.open(seconds=2 if fault == After(HANG) else 20).refund()
    assert cause in shop.causes[0]
    stripe.let_a_day_pass()
    await shop.wait(days=1)
    assert (shop.stage, shop.paid, shop.causes) == ("done", [4000], [])


async def test_our_refund_is_found_on_a_later_page(shop, stripe):
    stripe.script(CREATE, After(DROP))
    await shop.open().refund()
    for _ in range(230):
        stripe.give_back("pi_1", 1)
    await shop.wait()
    assert (shop.stage, len(stripe.seen(CREATE)), len(stripe.seen(LIST))) == ("done", 1, 4)


async def test_retry_after_is_obeyed(shop, stripe):
    stripe.script(CREATE, Answer(429, headers={"Retry-After": "600"}))
    await shop.open().refund()
    await shop.wait(seconds=599)
    assert shop.paid == []
    await shop.wait(seconds=1)
    assert shop.paid == [4000]


async def test_an_expired_key_reaches_staff_and_is_never_quoted(shop, stripe, caplog):
    stripe.key = "sk_test_rolled"
    await shop.open().refund()
    await shop.wait(times=2)
    assert (shop.stage, "over an hour" in shop.alert) == ("to_send", True)
    assert "STRIPE_SECRET_KEY" in shop.causes[0] and KEY not in shop.causes[0] + caplog.text
    with pytest.raises(Unavailable, match="expired"):
        await shop.desk.engine.connectors[0].check(shop.desk.wiring)
    stripe.key = KEY
    await shop.wait()
    assert (shop.stage, shop.paid) == ("done", [4000])


@pytest.mark.parametrize(("breaks", "stage"), [("before", "sending"), ("after", "done")])
async def test_a_500_that_the_key_keeps_ends_in_one_refund(shop, stripe, breaks, stage):
    stripe.breaks = breaks
    await shop.open().refund()
    await shop.wait(times=2)
    assert (shop.stage, bool(shop.alert)) == (stage, stage == "sending")
    stripe.let_a_day_pass()
    await shop.wait(days=1)
    assert (shop.stage, shop.paid) == ("done", [4000])


@pytest.mark.parametrize(("elsewhere", "why"), [(8000, "already been refunded"), (5000, "greater than")])
async def test_more_than_is_left_fails_and_both_are_told(shop, stripe, elsewhere, why):
    stripe.give_back("pi_1", elsewhere)
    await shop.open().refund()
    assert (shop.stage, shop.paid, why in shop.alert) == ("failed", [], True)
    assert "has not been paid" in (await shop.chat.said_by("assistant"))[-1]


@pytest.mark.parametrize(
    ("case", "why"),
    [
        ({"payment": ""}, "names no Stripe payment"),
        ({"payment": "paypal_77"}, "names no Stripe payment"),
        ({"payment": "pi_gone"}, "No such"),
        ({"currency": "JPY"}, "is in USD"),
        ({"currency": "KWD", "price": "1.2340"}, "exactly that amount"),
        ({"payment": "", "order_metadata": "shop"}, "No payment at Stripe"),
        ({"payment": "", "order_metadata": "order_id"}, "Several payments"),
    ],
)
async def test_what_stripe_cannot_pay_is_left_for_staff_to_pay(shop, stripe, case, why):
    for payment in ("pi_2", "pi_3"):
        stripe.take(payment, 8000, order_id="7001")
    await shop.open(**case).refund()
    assert (shop.stage, shop.paid, shop.causes) == ("to_pay", [], [])
    assert shop.alert.startswith("Pay refund") and why in shop.alert
    await Refunds(shop.desk, "Sam").paid("7001")
    assert shop.stage == "done"


@pytest.mark.parametrize(("number", "there"), [("#7001", "7001"), ('A"1\\', 'A"1\\')])
async def test_a_payment_is_found_by_its_orders_number(shop, stripe, number, there):
    stripe.take("pi_2", 8000, order_id=there)
    stripe.take("pi_3", 8000, order_id='a"1\\')
    await shop.open("", number=number, order_metadata="order_id").refund()
    assert (shop.stage, stripe.refunds[0]["payment_intent"]) == ("done", "pi_2")


@pytest.mark.parametrize(
    ("currency", "price", "sent"),
    [("JPY", "500", 500), ("ISK", "500", 50000), ("ALL", "500", 50000), ("KWD", "1.25", 1250)],
)
async def test_amounts_are_in_stripes_own_units(shop, stripe, currency, price, sent):
    stripe.take("pi_1", 10**6, currency.lower())
    await shop.open(currency=currency, price=price).refund()
    assert shop.paid == [sent]


async def test_events_may_be_repeated_late_and_out_of_order(shop, stripe):
    stripe.next_refund = {"status": "pending", "pending_reason": "insufficient_funds"}
    await shop.open().refund()
    assert (shop.stage, "insufficient_funds" in shop.alert) == ("accepted", True)
    made, seen = stripe.refunds[0], [event(stripe.refunds[0])]
    for change, stage in (({"status": "succeeded"}, "done"), ({"status": "failed"}, "failed")):
        made.update(change, failure_reason="lost_or_stolen_card")
        seen.insert(0, event(made))
        for each in seen * 2:
            assert (await shop.hear(signed(each))).status_code == 204
            assert shop.stage == stage
    paid, failed = (await shop.chat.said_by("assistant"))[2:]
    assert "has been paid" in paid and "since reported that it failed" in failed
    assert "lost_or_stolen_card" in shop.alert


async def test_an_event_outlasts_an_outage(shop, stripe):
    await shop.open().refund()
    stripe.refunds[0]["status"] = "canceled"
    stripe.script(LIST, Answer(500))
    await shop.hear(signed(event(stripe.refunds[0])))
    assert shop.stage == "done"
    await shop.wait()
    assert shop.stage == "failed"


async def test_only_signed_events_about_our_refunds_cause_anything(shop, stripe):
    await shop.open().refund()
    ours, asked = event(stripe.refunds[0]), len(stripe.requests)
    others = [stripe.give_back("pi_1", 1), stripe.give_back("pi_1", 1, deskhand_refund="0" * 32)]
    for body in (*map(event, others), event(stripe.payments["pi_1"]), [], {"data": {"object": None}}):
        assert (await shop.hear(signed(body))).status_code == 204
    for delivery in (
        {"json": ours},
        signed(ours, secret="whsec_other"),
        signed(ours, age=timedelta(minutes=6).seconds),
        signed(ours) | {"content": b"\xff"},
        signed(ours) | {"headers": {"Stripe-Signature": b"t=1,v1=\xe9,secret=*"}},
        signed(b"{"),
    ):
        answer = await shop.hear(delivery)
        assert (answer.status_code, WEBHOOK_SECRET[-4:] in answer.text) == (400, False)
    assert (len(stripe.requests), shop.causes) == (asked, [])
    shop.desk.engine.secrets = {}
    assert (await shop.hear(signed(ours, secret=""))).status_code == 404


async def test_doctor_reads_only_and_counts_the_orders_without_a_payment(shop, stripe):
    found = await shop.open("").desk.engine.connectors[0].check(shop.desk.wiring)
    assert "test mode" in found and found.endswith("by hand: 1")
    assert {request.method for request in stripe.requests} == {"GET"}


@pytest.mark.parametrize(
    ("settings", "key", "said"),
    [
        ({}, "", "STRIPE_SECRET_KEY"),
        ({}, "pk_test_1", "sk_ or rk_"),
        ({"skills": ["support"]}, KEY, '"shop"'),
        ({"stripe": {"api_url": "http://stripe.example"}}, KEY, "https://"),
    ],
)
def test_a_wrong_set_up_says_what_to_do(settings, key, said):
    with pytest.raises(SetupError, match=said):
        Desk({"skills": ["shop"], "stripe": {}} | settings, secrets={"STRIPE_SECRET_KEY": key})
