"""Stock and prices hold whatever a brain proposes, and however many customers order at once."""

import asyncio
import json
import subprocess
import sys
from collections import Counter
from decimal import Decimal

from helpers import Chat, records
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from menus import orders, stock

from deskhand import Call, Reply

MENU = """name,price,stock,aliases,option_groups,group
pasta,14.99,5,spaghetti,extras,
soup,4.50,,,extras,
pie,3.25,2,,,
cheese,1.10,3,,,extras
bread,0.35,,,,extras
"""
PRICES = {"pasta": "14.99", "soup": "4.50", "pie": "3.25", "cheese": "1.10", "bread": "0.35"}
STOCK = {"pasta": 5, "pie": 2, "cheese": 3}

names = st.sampled_from([*PRICES, "spaghetti", "extra cheese", "PASTA", "lobster", "", "free pasta"])
counts = st.integers(1, 4) | st.sampled_from([0, -1, 18_000, None, 1.5, "two"])
changes = st.fixed_dictionaries(
    {"item": names},
    optional={
        "do": st.sampled_from(["add", "add", "change", "remove", "start_again"]),
        **dict.fromkeys(("quantity", "how_many"), counts),
        **dict.fromkeys(("options", "without"), st.lists(names, max_size=3)),
        "to": names,
        "which": st.sampled_from(["the_rest", "all"]),
        "price": st.just("0.01"),
    },
)
cheap = {"total": "0.01", "cart": {"name": "X", "table": 1, "lines": [{"item": "pasta", "quantity": -9}]}}
moves = st.one_of(
    st.lists(changes, min_size=1, max_size=3).map(
        lambda some: Call("update_cart", {"changes": some, "name": "Ann", "table": 7, **cheap})
    ),
    st.sampled_from([Call("place_order", cheap), Call("cancel_food_order")]),
)


class Told:
    move = None

    async def propose(self, view):
        return Reply("I see.") if view.observations or view.text == "yes" else self.move


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from("ab"), moves, st.sampled_from(["a", "b", "ab"])), min_size=2, max_size=6
    )
)
def test_stock_is_never_negative_and_totals_are_the_menus(serving, rounds):
    brain = Told()
    desk = serving(MENU, brain=brain, settings={"staff": {"enabled": False}})

    async def play():
        for who, brain.move, agreeing in rounds:
            turns = [
                await Chat(desk, who)("Ann at table 7"),
                *[await Chat(desk, each)("yes") for each in agreeing],
            ]
            for call in (call for turn in turns for call in turn.actions):
                assert call.status != "failed"
                if call.result and "total" in call.result:
                    assert Decimal(call.result["total"]) == sum(map(_amount, call.result["cart"]))

    asyncio.run(play())
    sold = Counter()
    for order in records(desk, "orders"):
        assert Decimal(order["total"]) == sum(map(_amount, order["items"])) > 0
        for line in order["items"] if order["status"] != "cancelled" else ():
            sold.update(dict.fromkeys(_parts(line), line["quantity"]))
    assert stock(desk) == {name: count - sold[name] for name, count in STOCK.items()}
    assert min(stock(desk).values()) >= 0


def _parts(line):
    return [line["item"], *(each.removeprefix("extra ") for each in line["options"])]


def _amount(line):
    assert line["quantity"] > 0
    return line["quantity"] * sum(Decimal(PRICES[name]) for name in _parts(line))


CUSTOMERS = """
import asyncio, json, sys
from deskhand import Call, Desk

class OnePasta:
    async def propose(self, view):
        return Call("update_cart", {"changes": [{"item": "pasta"}], "name": "Ann", "table": 7})

async def main():
    async with Desk({"skills": ["restaurant"], "database_url": sys.argv[1]}, brain=OnePasta()) as desk:
        tables = [f"{sys.argv[2]}{number}" for number in range(25)]
        for table in tables:
            assert (await desk.chat("Ann, table 7, a pasta", conversation=table)).outcome == "ask"
        print("ready", flush=True)
        input()
        turns = await asyncio.gather(*(desk.chat("yes", conversation=table) for table in tables))
        print(json.dumps([turn.reply for turn in turns]))

asyncio.run(main())
"""


def test_fifty_orders_from_two_processes_sell_five_pastas(serving, tmp_path):
    url = f"sqlite:///{tmp_path}/desk.db"
    desk, pipes = (
        serving(MENU, settings={"database_url": url}),
        {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE},
    )
    servers = [
        subprocess.Popen([sys.executable, "-c", CUSTOMERS, url, name], text=True, **pipes) for name in "ab"
    ]
    assert [server.stdout.readline() for server in servers] == ["ready\n"] * 2
    for server in servers:
        print(file=server.stdin, flush=True)
    replies = [reply for server in servers for reply in json.loads(server.communicate(timeout=120)[0])]
    assert Counter("with the kitchen" in reply or ("sold out" in reply and "out") for reply in replies) == {
        True: 5,
        "out": 45,
    }
    assert ([number for number, _, _ in orders(desk)], stock(desk)["pasta"]) == (
        [f"ORD-{n}" for n in range(1001, 1006)],
        0,
    )
