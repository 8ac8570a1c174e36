"""Refunding and cancelling at Shopify."""

import pytest
from helpers import mails, records
from shopify_shop import SECRETS, on_shopify
from standins.server import DROP, HANG, MOMENTS, After, Answer, kill, worker
from standins.shopify import CANCEL, ORDER, REFUND, SECRET, error, user_error
from standins.shopify_records import Line, Transaction

from deskhand import Refunds


@pytest.fixture
def shop(tmp_path, clock):
    with on_shopify(tmp_path, clock) as shop:
        yield shop


def sent(shop):
    return [each.json["variables"]["input"] for each in shop.store.seen(REFUND)]


def refund_by_hand(shop, amount, **more):
    shop.mugs.give_back(shop.clock(), [(shop.mugs.transactions[0], amount)], **more)


async def test_a_refund_is_paid_under_the_actions_id(shop):
    assert "pending" in await shop.open().refund()
    [made], [request], [there] = records(shop.desk, "refunds"), shop.store.seen(REFUND), shop.mugs.refunds
    assert (made["status"], made["reference"], shop.paid, shop.causes) == ("done", there.id, [40], [])
    assert request.json["variables"]["key"] == made["id"] and made["id"] in there.note
    assert (shop.mugs.lines[0].removed, sent(shop)[0]["notify"]) == (1, False)
    assert "has been paid" in mails(shop.folder)[-1].get_content()


async def test_discounts_count_gift_cards_go_first_and_shipping_goes_last(shop):
    lines = Line("Pen", 1000, discount=200), Line("Ink", 500)
    payments = [Transaction(1100), Transaction(500, gateway="gift_card")]
    yen = {"shipping": 300, "payments": payments, "presentment_currency_code": "JPY"}
    shop.store.add_order("#1003", shop.ann, *lines, **yen).send(shop.clock())
    shop.open(currency="JPY", refunds={"return_first": False, "approve_above": 5000})
    for item in ("pen", "ink"):
        assert "¥800" in await shop.say(f"refund_order order=1003; items={item}", "yes")
        await shop.desk.run_due()
    shares = [[(each["gateway"], each["amount"]) for each in made["transactions"]] for made in sent(shop)]
    assert shares == [[("gift_card", "500"), ("shopify_payments", "300")], [("shopify_payments", "800")]]
    assert ["shipping" in made for made in sent(shop)] == [False, True]


def killed(shop, call, moment):
    return kill(shop.store, call, moment, worker(shop.settings, SECRETS), database=shop.folder / "desk.db")


@pytest.mark.parametrize("moment", MOMENTS)
async def test_a_killed_process_leaves_one_refund_even_once_its_key_has_expired(shop, moment):
    await shop.open().ask()
    killed(shop, REFUND, moment)
    assert (shop.stage, shop.paid) == ("sending", [] if moment == "before" else [40])
    await shop.wait(times=2, hours=25)
    assert (shop.stage, shop.paid, shop.alert) == ("done", [40], "")
    assert sum("has been paid" in said for said in await shop.told()) == 1


async def test_a_killed_process_whose_request_arrives_after_the_repeat_leaves_one_refund(shop):
    await shop.open().ask()
    hold = killed(shop, REFUND, "before")
    await shop.wait(minutes=2)
    hold.released.set()
    assert hold.answered.wait(60)
    assert (shop.stage, shop.paid, len(sent(shop))) == ("done", [40], 2)


async def test_a_process_killed_while_cancelling_leaves_one_cancellation_and_one_refund(shop):
    await shop.open().say("cancel_order order=1002", "yes")
    killed(shop, CANCEL, "during")
    await shop.wait(times=2)
    assert (shop.stage, shop.paid, len(shop.store.seen(CANCEL))) == ("done", [35], 1)
    assert sum("is cancelled" in said for said in await shop.told()) == 1


@pytest.mark.parametrize(
    ("call", "fault", "cause"),
    [
        (REFUND, Answer(503), "answered 503"),
        (REFUND, After(Answer(502)), "answered 502"),
        (REFUND, After(DROP), "could not be reached"),
        (REFUND, After(HANG), "answer"),
        (REFUND, After(Answer(200, b"<html>")), "not with a JSON object"),
        (REFUND, After(Answer(200, {"data": {"refundCreate": None}})), "not in the form"),
        (REFUND, After(error("INTERNAL_SERVER_ERROR")), "INTERNAL_SERVER_ERROR"),
        (REFUND, Answer(200, {"data": {"refundCreate": {"refund": None, "userErrors": []}}}), "neither"),
        (REFUND, error("ACCESS_DENIED"), "lacks a scope"),
        (REFUND, error("THROTTLED"), "throttling"),
        (ORDER, Answer(200, {"data": {}}), "not in the form"),
        (ORDER, error("INTERNAL_SERVER_ERROR", data={"order": None}), "INTERNAL_SERVER_ERROR"),
    ],
)
async def test_a_fault_is_named_and_a_retry_after_the_key_has_expired_pays_once(shop, call, fault, cause):
    shop.store.script(call, fault)
    await shop.open(seconds=2 if fault == After(HANG) else 20).refund()
    assert cause in shop.causes[0]
    await shop.wait(hours=25)
    assert (shop.stage, shop.paid, shop.causes) == ("done", [40], [])


async def test_retry_after_is_obeyed(shop):
    shop.store.script(REFUND, Answer(429, headers={"Retry-After": "600"}))
    await shop.open().refund()
    await shop.wait(seconds=599)
    assert shop.paid == []
    await shop.wait(seconds=1)
    assert shop.paid == [40]


async def test_a_rotated_secret_reaches_staff_and_is_never_quoted(shop, caplog):
    await shop.open().ask()
    shop.store.tokens.clear()
    shop.store.secret = "rotated"
    await shop.wait(times=2)
    assert (shop.stage, "over an hour" in shop.alert) == ("to_send", True)
    assert "id and secret" in shop.causes[0] and SECRET not in shop.causes[0] + caplog.text
    shop.store.secret = SECRET
    await shop.wait()
    assert (shop.stage, shop.paid, shop.alert) == ("done", [40], "")


@pytest.mark.parametrize(
    ("status", "stage", "told", "alert"),
    [
        ("SUCCESS", "done", "has been paid", ""),
        ("FAILURE", "failed", "has not been paid", "declined the refund of $40.00"),
        ("ERROR", "unknown", "pending", "40.00 ERROR"),
    ],
)
async def test_a_pending_refund_is_followed_to_its_end(shop, status, stage, told, alert):
    shop.store.refund_status = "PENDING"
    await shop.open().refund()
    await shop.wait()
    assert "pending" in await shop.say("refund_status")
    shop.mugs.transactions[-1].status = status
    await shop.wait(hours=6)
    assert (shop.stage, len(sent(shop))) == (stage, 1)
    assert told in (await shop.told())[-1] and told in mails(shop.folder)[-1].get_content()
    assert alert in shop.alert if alert else not shop.alert


async def test_a_refund_that_failed_can_be_asked_for_again(shop):
    shop.store.refund_status = "FAILURE"
    await shop.open().say("refund_order order=1001", "yes")
    await shop.wait()
    assert (shop.stage, "refunded" in await shop.say("order_history")) == ("failed", False)
    assert "$80.00" in await shop.say("refund_order order=1001", "yes")
    await shop.wait()
    assert (shop.stage, "Look at the order first" in shop.alert) == ("to_pay", True)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda shop: setattr(shop.mugs.transactions[0], "gateway", "cash"), "paid outside Shopify"),
        (lambda shop: shop.mugs.disputes.append({"status": "NEEDS_RESPONSE"}), "disputed"),
        (lambda shop: refund_by_hand(shop, 15), "another $15.00"),
        (lambda shop: setattr(shop.mugs.lines[0], "removed", 2), "refunded or removed already"),
        (lambda shop: shop.store.orders.remove(shop.mugs), "does not show this order"),
        (lambda shop: shop.store.script(REFUND, user_error("It is too old.")), "“It is too old.”"),
    ],
)
async def test_what_shopify_should_not_or_will_not_pay_is_left_for_staff(shop, change, why):
    await shop.open().ask()
    change(shop)
    await shop.wait()
    assert (shop.stage, shop.paid, shop.causes) == ("to_pay", [], [])
    assert shop.alert.startswith("Pay refund") and why in shop.alert


async def test_a_refund_that_staff_paid_at_shopify_is_not_taken_for_the_next_one(shop):
    shop.store.script(REFUND, user_error("Not now."))
    await shop.open().refund()
    refund_by_hand(shop, 40, units={shop.mugs.lines[0].id: 1})
    await Refunds(shop.desk, "Sam").paid("1001")
    shop.clock.advance(days=1)
    await shop.refund()
    assert (shop.stage, shop.paid, shop.alert) == ("done", [40], "")


async def test_a_repeat_that_is_rejected_is_not_left_for_staff_to_pay_too(shop):
    shop.store.script(REFUND, DROP, user_error("This request is currently in progress."))
    await shop.open().refund()
    await shop.wait(minutes=1)
    assert (shop.stage, "in progress" in shop.causes[0]) == ("sending", True)


async def test_goods_dispatched_since_the_yes_are_not_refunded_unseen(shop):
    order = shop.store.add_order("#1003", shop.ann, Line("Pen", 10), Line("Ink", 30))
    await shop.open().say("cancel_order order=1003; items=ink", "yes")
    shop.clock.advance(minutes=1)
    order.send(shop.clock())
    await shop.wait()
    assert (shop.stage, shop.paid, "dispatched" in shop.alert) == ("to_pay", [], True)


async def test_the_refund_waits_until_shopify_has_cancelled(shop):
    shop.store.cancels_at_once = False
    assert "pending until then" in await shop.open().cancel()
    for tool in ("order_status", "cancel_order", "refund_order"):
        assert "waiting to be confirmed" in await shop.say(f"{tool} order=1002")
    await shop.wait()
    assert (shop.paid, "Do not dispatch" in shop.alert) == ([], True)
    shop.lamp.cancel(shop.clock())
    await shop.wait(times=2)
    assert (shop.stage, shop.paid, shop.alert) == ("done", [35], "")


@pytest.mark.parametrize("fault", [Answer(503), After(DROP), After(Answer(200, {"data": None}))])
async def test_a_fault_only_delays_a_cancellation(shop, fault):
    shop.store.script(CANCEL, fault)
    await shop.open().cancel()
    assert shop.paid == []
    await shop.wait(times=2, minutes=1)
    assert (bool(shop.lamp.cancelled_at), shop.paid, shop.causes) == (True, [35], [])


async def test_an_order_dispatched_before_it_could_be_cancelled_is_not_refunded(shop):
    await shop.open().say("cancel_order order=1002", "yes")
    shop.lamp.send(shop.clock())
    await shop.wait(times=2, minutes=5)
    assert (shop.stage, shop.paid, shop.store.seen(CANCEL)) == ("failed", [], [])
    assert "could not be cancelled after all" in "".join(await shop.told())
    assert "could not be cancelled" in shop.alert and "dispatched" in shop.alert


@pytest.mark.parametrize(("is_paid_since", "told"), [(False, "is cancelled"), (True, "could not be")])
async def test_an_unpaid_order_is_cancelled_unless_it_has_been_paid_since(shop, is_paid_since, told):
    shop.lamp.transactions[0].kind = "AUTHORIZATION"
    assert "refund" not in await shop.open().say("cancel_order order=1002", "yes")
    shop.lamp.transactions += [Transaction(35, "CAPTURE")] * is_paid_since
    await shop.wait(times=2, minutes=5)
    assert told in (await shop.told())[-1]
    assert (bool(shop.lamp.cancelled_at), records(shop.desk, "refunds")) == (not is_paid_since, [])
