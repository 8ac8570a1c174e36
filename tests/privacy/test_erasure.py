"""A customer asks for their data, and to be forgotten."""

import json
import socket
import uuid
from base64 import b64decode

import pytest
from helpers import Chat, json_lines, records, refunds, run
from shopify_shop import on_shopify
from standins.shopify_records import Line
from visitors import PNG

from deskhand import Caller, Customer, Desk, InputError
from deskhand.core import attachments
from deskhand.errors import Conflict, NotFound
from deskhand.office.imports import import_records
from deskhand.office.inbox import Inbox
from deskhand.office.insight.answers import WrittenAnswer
from deskhand.office.insight.gaps import Gaps
from deskhand.office.insight.saved_tests import SavedTests
from deskhand.office.kitchen import Kitchen
from deskhand.office.privacy import trail
from deskhand.office.privacy.requests import Requests
from deskhand.office.refunds import Refunds
from deskhand.office.samples import Samples

NAME, EMAIL, STREET, PHONE = "Zoë Quillfeather", "zq@example.net", "77 Marzipan Lane", "+1 555 0100 777"
ZOE = {"id": "Z-77", "name": NAME, "email": EMAIL, "address": STREET, "phone": PHONE, "pin": "8264"}
ORDER = {
    "number": "ORD-9001",
    "customer id": "Z-77",
    "email": EMAIL,
    "address": STREET,
    "status": "delivered",
}
ORDER |= {"date": "2027-03-01", "item": "Toaster", "price": "30.00", "quantity": "1"}
TICKET = {
    "id": "501",
    "summary": "My harpsichord was left in the rain",
    "email": EMAIL,
    "created": "2027-01-05",
}
HERS = (
    "Quillfeather",
    EMAIL,
    "Marzipan",
    PHONE,
    "Z-77",
    "harpsichord",
    "iguana",
    "gondola",
    "origami",
    "zeppelin",
)
WEBHOOK = '[[webhooks]]\nurl = "http://127.0.0.1:{}/gone"\nsecret_env = "HOOK"\n'


def bring_in(desk, **changes):
    given = {"customers": ZOE, "orders": ORDER, "tickets": TICKET} | changes
    return [import_records(desk.wiring, kind, [row], "Sam") for kind, row in given.items()]


@pytest.fixture
def deaf_port():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


@pytest.fixture(params=["sqlite", "sqlite+redis", "postgresql+redis"])
async def shop(request, embedder, starter, clock, deaf_port):
    folder = starter("shop")
    (folder / "desk.toml").write_text((folder / "desk.toml").read_text() + WEBHOOK.format(deaf_port))
    (folder / "examples.csv").write_text("text,topic\nI was charged twice,billing\nWho won the match,none\n")
    variables = {"HOOK": "whsec_" + uuid.uuid4().hex}
    if "redis" in request.param:
        variables["DESKHAND_REDIS_URL"] = request.getfixturevalue("redis_url")
    if "postgresql" in request.param:
        variables["DESKHAND_DATABASE_URL"] = request.getfixturevalue("postgres_url")
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    async with Desk.open(folder, clock=clock) as desk:
        if "postgresql" in request.param:
            with desk.wiring.database.writing() as db:
                Samples.read(folder / "samples.yaml").add(db, desk.wiring)
        yield desk


async def live_a_life(desk):
    """Leaves a mark in every store. Gives the conversation of another customer who names her."""
    bring_in(desk)
    ids = [uuid.uuid4().hex for _ in range(6)]
    await Chat(desk, ids[0])("Please refund my toaster", f"{NAME}, 8264", "yes")
    await Refunds(desk, "Sam").paid("ORD-9001")
    await Chat(desk, ids[1], "Z-77")("Could an iguana be adopted here?")
    await Chat(desk, ids[2], "Z-77")("Who sells gondola rides?")
    gaps = Gaps(desk, "Sam")
    for gap in (await gaps.page()).gaps:
        asked = [gap.questions[0].text.replace("?", ", please?")]
        if "iguana" in asked[0]:
            await gaps.answer(gap.id, WrittenAnswer("Pets", "We sell no pets.", [*asked, "Any puppies?"]))
        else:
            await gaps.teach(gap.id, "none", asked)
    await SavedTests(desk, "Sam").save(ids[1])
    await Chat(desk, ids[3])("I want a person", f"My origami is torn. Write to {EMAIL}")
    await Inbox(desk, "Sam").note(ids[3], "She folds origami.")
    await Inbox(desk, "Sam").read(ids[3])
    await desk.wiring.database.write(lambda db: attachments.add(db, desk.wiring, ids[3], "origami.png", PNG))
    await Chat(desk, ids[4], "Z-77")("Thanks, my zeppelin and I say hello")
    await Chat(desk, ids[5], "C-1002")("I want a person", f"My sister ZOE QUILLFEATHER lives at {STREET}.")
    await desk.run_due()
    return ids[5]


@pytest.mark.own_database
async def test_after_erasure_no_store_has_her_name_address_or_words(shop, traces):
    folder, her_brothers = shop.engine.folder.path, await live_a_life(shop)
    before = traces(shop, folder, *HERS)
    assert {word for _, word in before} == set(HERS)
    assert {"examples.csv", "knowledge", "tests", "outbox", "deskhand_deliveries"} <= {
        place.partition("/")[0] for place, _ in before
    }
    await Requests(shop, "Sam").erase(EMAIL.upper())
    assert traces(shop, folder, *HERS) == []

    assert refunds(shop) == [("ORD-9001", "30.00", "done")]
    assert [order["total"] for order in records(shop, "orders") if order["number"] == "ORD-9001"] == ["30.00"]
    said = await Chat(shop, her_brothers, "C-1002").said_by("customer")
    assert said[-1] == "My sister (erased) lives at (erased)."
    assert "no pets" in (await shop.chat("Any puppies?")).reply
    with shop.wiring.database.reading() as db:
        assert trail.verify(db)
    paid = [
        (each["event"], each["amount"]) for each in records(shop, "audit") if each["record"] == "ORD-9001"
    ]
    assert ("confirmed", "30.00") in paid

    reports = bring_in(shop)
    assert [list(report.notes) for report in reports] == [["Passed over, having been erased"]] * 3
    await shop.run_due()
    assert traces(shop, folder, *HERS) == []


@pytest.mark.own_database
async def test_an_export_has_all_that_is_hers_and_nothing_of_anybody_elses(shop):
    await live_a_life(shop)
    found = await Requests(shop, "Sam").export("Z-77")
    text = json.dumps(found)
    assert [word for word in HERS if word not in text] == []
    assert [word for word in ("John", "C-1002", "sister", "8264", "argon2") if word in text] == []
    assert b64decode(found["attachments"][0]["content"]) == PNG
    assert [each["amount"] for each in found["refunds"]] == ["30.00"]
    assert [each["actor"] for each in found["audit"] if each["event"] in ("read", "exported")] == [
        "staff:Sam"
    ] * 2


async def test_a_conversation_that_two_customers_used_is_withheld_and_erased(open_shop, clock):
    desk = open_shop()
    await Chat(desk)("order_history", "John Doe, 1234")
    clock.advance(hours=1)
    await Chat(desk)("order_history", "Jane Smith, 5678")
    found = await Requests(desk, "Sam").export("C-1002")
    assert (found["conversations"], found["withheld_conversations"]) == ([], ["c1"])
    await Requests(desk, "Sam").erase("C-1002")
    assert records(desk, "conversations") == []


async def test_money_that_is_owed_comes_first(open_shop):
    desk = open_shop()
    await Chat(desk, user="C-1002")("refund_order order=5003", "yes")
    with pytest.raises(Conflict, match=r"refund order \(ORD-5003\)"):
        await Requests(desk, "Sam").erase("C-1002")
    assert await Chat(desk, user="C-1002").said_by("customer")
    await Refunds(desk, "Sam").paid("ORD-5003")
    await Requests(desk, "Sam").erase("C-1002")
    assert refunds(desk) == [("ORD-5003", "1200.00", "done")]
    with pytest.raises(NotFound):
        await Requests(desk, "Sam").erase("C-1002")
    with pytest.raises(InputError):
        await desk.chat("order_history", caller=Caller("(erased)"))


async def test_a_namesake_and_a_household_keep_what_is_theirs_too(open_shop):
    desk = open_shop()
    await desk.save_customer(
        Customer("C-2", "John Doe", "john@example.com", address="12 Elm Street, Dayton, OH 45402")
    )
    said = "I am John Doe of 12 Elm Street, Dayton, OH 45402"
    await Chat(desk, user="C-2")(said)
    await Requests(desk, "Sam").erase("C-1002")
    assert await Chat(desk, user="C-2").said_by("customer") == [said]
    assert [each["id"] for each in records(desk, "customers") if each["name"] == "John Doe"] == ["C-2"]


@pytest.mark.parametrize("way", ["a later order", "allowed by staff"])
async def test_a_customer_can_come_back_without_their_past(open_shop, clock, way):
    bring_in(desk := open_shop())
    await Requests(desk, "Sam").erase("Z-77")
    clock.advance(days=10)
    if way == "a later order":
        import_records(desk.wiring, "orders", [ORDER | {"number": "ORD-9002", "date": "2027-03-12"}], "Sam")
    else:
        await Requests(desk, "Sam").allow(EMAIL)
    bring_in(desk)
    found = await Requests(desk, "Sam").export(EMAIL)
    assert (found["customer"]["name"], found["tickets"]) == (NAME, [])
    assert [each["number"] for each in found["orders"]] == (["ORD-9002"] if way == "a later order" else [])


async def test_shopify_does_not_bring_her_back_until_she_orders_again(tmp_path, clock, traces):
    with on_shopify(tmp_path, clock) as shop:
        assert "Lamp" in await shop.open().say("order_history")
        assert (await Requests(shop.desk, "Sam").erase("ann@example.com")).elsewhere == ["shopify"]
        assert "Lamp" not in await shop.say("order_history")
        assert traces(shop.desk, tmp_path, "Ann Lee", "ann@example", "Elm St") == []
        clock.advance(days=3)
        shop.store.add_order("#1003", shop.ann, Line("Kettle", 20), days_ago=1)
        listed = await shop.say("order_history")
        assert ("Kettle" in listed, "Lamp" in listed) == (True, False)


async def test_a_food_order_keeps_its_dishes_and_loses_its_name(embedder, starter, clock, traces):
    async with Desk.open(folder := starter("restaurant"), clock=clock) as desk:
        await Chat(desk, user=EMAIL)("A coke to take away", "That's all", "Quillfeather", "yes")
        [order] = records(desk, "orders")
        await Kitchen(desk, "Sam").served(order["number"])
        await Requests(desk, "Sam").erase(EMAIL)
        assert [(each["total"], each["items"]) for each in records(desk, "orders")] == [
            (order["total"], order["items"])
        ]
        assert (order["name"], traces(desk, folder, "Quillfeather", EMAIL)) == ("Quillfeather", [])


def test_from_the_terminal(embedder, starter):
    folder = starter("shop")
    run("chat", folder, "--user", "C-1003", stdin="Where is my order?")
    assert (
        json.loads(run("privacy", "export", folder, "jane@example.com").stdout)["customer"]["id"] == "C-1003"
    )
    assert "Add --yes" in run("privacy", "erase", folder, "C-1003", code=1).stderr
    assert "Erased Jane Smith" in run("privacy", "erase", folder, "C-1003", "--yes").stdout
    assert "C-1003" not in [each["id"] for each in json_lines(run("export", folder, "customers", "--json"))]
    assert "Nothing is kept" in run("privacy", "export", folder, "C-1003", code=1).stderr
    assert "intact" in run("audit", folder, "--head", run("audit", folder).stdout.strip()).stderr
