from helpers import json_lines, run

from deskhand import Desk
from deskhand.folder import Folder
from deskhand.office.checkup import check_up
from deskhand.office.starters import create


def test_an_order_goes_from_the_chat_through_the_kitchen(starter):
    desk = starter("restaurant")
    said = run("chat", desk, "--verbose", stdin="Two burgers for Ana at table 7\nyes\n")
    steps = [said.stderr.index(f"· {step}: ") for step in ("validate", "check inventory", "confirm")]
    assert steps == sorted(steps)
    assert "table 7, Ana, 25.98 USD, 0 min ago\n  2 × burger" in run("kitchen", "list", desk).stdout
    run("kitchen", "served", desk, "1001")
    [order] = json_lines(run("kitchen", "list", desk, "--all", "--json"))
    assert (order["number"], order["status"], order["cart"][0]["quantity"]) == ("ORD-1001", "served", 2)
    assert run("export", desk, "orders").stdout.splitlines()[1].startswith("ORD-1001,25.98,served,Ana,7,")


def test_staff_restock_from_the_terminal(tmp_path):
    create(tmp_path, "restaurant")
    assert "burger is now 13" in run("kitchen", "restock", tmp_path, "hamburger", "3").stdout
    run("kitchen", "restock", tmp_path, "fries", "--set", "2")
    run("kitchen", "restock", tmp_path, "salad", "--unlimited")
    assert "either a count or" in run("kitchen", "restock", tmp_path, "soda", code=2).stderr
    rows = json_lines(run("kitchen", "stock", tmp_path, "--json"))
    assert {row["name"]: row["stock"] for row in rows if not row["group"]} == {
        "burger": 13,
        "fries": 2,
        "salad": None,
        "soda": 50,
        "pasta": 5,
        "pizza": 0,
    }


async def warnings(folder, **plugs):
    with (folder / "desk.toml").open("a") as settings:
        settings.write('[knowledge]\nembedding_model = "none"\n')
    async with Desk.open(folder, **plugs) as desk:
        return [str(each) async for each in check_up(desk, Folder(folder)) if each.level == "warning"]


async def test_doctor_misses_a_menu_and_a_skill(tmp_path):
    class Till:
        def receive(self, event):
            pass

    create(tmp_path / "diner", "restaurant", empty=True)
    create(tmp_path / "faq", "faq", empty=True)
    assert "deskhand import DIR menu" in str(await warnings(tmp_path / "diner"))
    assert "point_of_sale is not used" in str(await warnings(tmp_path / "faq", point_of_sale=Till()))
