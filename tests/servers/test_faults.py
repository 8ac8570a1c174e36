"""The fault run. In full: `pytest tests/servers/test_faults.py --kills 100 -s`."""

import json
import random
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal

import psycopg
import pytest
from helpers import json_lines, run
from mayhem import Customer, make_flaky, two_servers, wait_until
from standins import receiver, stripe
from standins.databases import postgres_running
from visitors import SECRET, user_token

SETTINGS = """
[knowledge]
embedding_model = "words"
[limits]
tool_seconds = 5
[web]
address_requests = 1000000
"""
PRICES = {"Burger": Decimal("8.50"), "Pizza": Decimal("11.00")}


class Run:
    """What both runs set up, and what must hold after either."""

    def __init__(self, folder, postgres, kills):
        self.folder, self.postgres, self.kills, self.chance = folder, postgres, kills, random.Random(0)
        self._url = postgres.blank()

    def set_up(self, settings, kind, table, **secrets):
        self.folder.mkdir()
        (self.folder / "desk.toml").write_text(settings + SETTINGS)
        secrets |= {"DESKHAND_DATABASE_URL": self._url, "DESKHAND_SIGNING_SECRET": SECRET}
        (self.folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
        (self.folder / "table.csv").write_text("\n".join(table))
        run("import", self.folder, kind, self.folder / "table.csv")

    def play(self, service, visit):
        with two_servers(self.folder, self.postgres) as self.mayhem:
            self.mayhem.strike(self.kills, visit, self.chance)
            service.heal()
            run("jobs", self.folder, "--retry-failed")
            wait_until(self._nothing_is_left_undone)
        self._check_messages()
        assert self.mayhem.statuses <= {200, 201, 503}
        logged = [
            json.loads(line) for each in self.mayhem.servers for line in each.log.read_text().splitlines()
        ]
        assert [entry for entry in logged if "error" in entry] == [], "an exception that nothing expected"
        run("audit", self.folder)
        counts = (
            f"{self.kills} kills, {self.mayhem.restarts} restarts, {len(self.mayhem.acknowledged)} messages"
        )
        print(f"\n{counts} acknowledged, {len(service.requests)} outside calls")

    def export(self, kind):
        return json_lines(run("export", self.folder, kind, "--json"))

    def replies(self, having):
        return [
            (conversation, reply) for conversation, _, _, reply in self.mayhem.acknowledged if having in reply
        ]

    def _ask(self, query):
        with psycopg.connect(self._url) as db:
            return db.execute(query).fetchall()

    def _nothing_is_left_undone(self):
        return not self._ask(
            "SELECT 1 FROM deskhand_jobs "
            "UNION SELECT 1 FROM deskhand_conversations WHERE answered_seq < asked_seq "
            "UNION SELECT 1 FROM deskhand_actions WHERE status IN ('running', 'pending', 'unknown')"
        )

    def _check_messages(self):
        events = self._ask("SELECT conversation_id, delivery_key, text FROM deskhand_events ORDER BY seq")
        stored, said = Counter(events), {}
        for conversation, _, text in events:
            said[conversation] = f"{said.get(conversation, '')}\n\n{text}"
        assert self.mayhem.acknowledged
        for conversation, key, text, reply in self.mayhem.acknowledged:
            assert stored[conversation, f"customer:{key}", text] == 1
            assert all(paragraph in said[conversation] for paragraph in reply.split("\n\n"))


@pytest.fixture
def faults(tmp_path, request):
    with postgres_running(durable=True) as postgres:
        yield Run(tmp_path / "desk", postgres, request.config.getoption("kills"))


def test_each_refund_is_paid_once_and_the_money_adds_up(faults):
    today = datetime.now(UTC).date()
    cents = [faults.chance.randrange(100, 20_000) for _ in range(25 * faults.kills)]
    table = ["number,email,date,status,item,price,payment reference"] + [
        f"{7000 + place},c{place}@example.com,{today},delivered,Lamp,{price / 100:.2f},pi_{place}"
        for place, price in enumerate(cents)
    ]

    def visit(number, chance):
        # Now and then two conversations want the same order refunded.
        place = max(number - chance.randrange(2), 0) % len(cents)
        customer = Customer(
            faults.mayhem, chance, user_token=user_token(f"c{place}@example.com", seconds=3000)
        )
        customer.say(f"I want a refund for order {7000 + place}, it is broken")
        chance.choice([customer.say, customer.say_twice_at_once])("yes")
        gateway.let_a_day_pass()

    with stripe.Stripe() as gateway:
        for place, price in enumerate(cents):
            # Neither its limit nor its keys may be what stops a second refund.
            gateway.take(f"pi_{place}", price * 10)
        make_flaky(gateway, "", faults.chance)
        rules = "[refunds]\napprove_above = 1000\nreturn_first = false"
        settings = f'skills = ["support", "shop"]\n{rules}\n[stripe]\napi_url = "{gateway.url}"'
        faults.set_up(settings, "orders", table, STRIPE_SECRET_KEY=stripe.KEY)
        faults.play(gateway, visit)

    refunds = faults.export("refunds")
    ours = sorted((each["id"], int(Decimal(each["amount"]) * 100), each["reference"]) for each in refunds)
    assert ours == sorted(
        (each["metadata"]["deskhand_refund"], each["amount"], each["id"]) for each in gateway.refunds
    )
    assert {each["status"] for each in refunds} == {"done"}
    refunded = Counter(each["order"] for each in refunds)
    assert set(refunded.values()) == {1}
    assert all(Decimal(each["amount"]) * 100 == cents[int(each["order"]) - 7000] for each in refunds)
    promises = faults.replies(") is pending")
    assert promises
    assert all(any(f"order {number})" in reply for number in refunded) for _, reply in promises)
    print(f"{len(refunds)} refunds")


def test_each_order_is_placed_once_and_the_stock_adds_up(faults):
    stock = {"Burger": 1000 * faults.kills, "Pizza": 2 * faults.kills}
    table = ["name,price,stock", *(f"{name},{PRICES[name]},{count}" for name, count in stock.items())]

    def visit(number, chance):
        customer = Customer(faults.mayhem, chance)
        customer.say(f"{chance.randint(2, 4)} burgers{chance.choice(['', ' and 1 pizza'])} to go")
        customer.say("Ann")
        chance.choice([customer.say, customer.say_twice_at_once])("yes")

    with receiver.Receiver() as till:
        make_flaky(till, "", faults.chance)
        hook = f'[[webhooks]]\nurl = "{till.url}"\nsecret_env = "TILL"\nevents = ["order.placed"]'
        faults.set_up(f'skills = ["support", "restaurant"]\n{hook}', "menu", table, TILL=receiver.SECRET)
        faults.play(till, visit)

    orders = faults.export("orders")
    by_conversation = {each["conversation"]: each for each in orders}
    assert len(by_conversation) == len(orders)
    receipts = faults.replies("is with the kitchen")
    assert receipts
    assert all(by_conversation[conversation]["number"] in reply for conversation, reply in receipts)
    for order in orders:
        assert Decimal(order["total"]) == sum(
            PRICES[line["item"]] * line["quantity"] for line in order["items"]
        )
        for line in order["items"]:
            stock[line["item"]] -= line["quantity"]
    assert stock == {each["name"]: each["stock"] for each in faults.export("menu")}
    assert min(stock.values()) >= 0
    delivered = {each.headers["webhook-id"]: each.json["data"]["number"] for each in till.taken}
    assert sorted(delivered.values()) == sorted(each["number"] for each in orders)
    print(f"{len(orders)} orders; {stock['Pizza']} pizzas left")
