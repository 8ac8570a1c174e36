"""Food orders through `chat`, on menus converted to our own file."""

import asyncio
import json
import os
import re
from collections import defaultdict
from itertools import islice, product

from benchmarks.desks import chat, empty_desk, rows, run, share, write_csv
from benchmarks.speed import chatting, medians, ratio
from deskhand import Desk

_COLUMNS = ["name", "price", "aliases", "option_groups", "group"]
_GRAMMAR = ("number", "quantity", "not")


def food_orders(data, scratch):
    """CUISINES narrows the menus, and SHOW prints each miss."""
    folders = sorted(each for each in (data / "food_ordering").iterdir() if each.is_dir())
    for folder in (each for each in folders if each.name in os.environ.get("CUISINES", each.name).split()):
        menu, orders = json.loads((folder / "menu.json").read_text()), rows(folder / "dev.jsonl")
        desk = _desk(scratch / folder.name, _menu_rows(menu))
        turns = chat(desk, [order["text"] for order in orders])
        pairs = [(_cart_of(turn), _labelled(order, menu)) for turn, order in zip(turns, orders, strict=True)]
        for order, (got, wanted) in zip(orders, pairs, strict=True):
            if got != wanted and os.environ.get("SHOW"):
                print(f"{order['text']}\n  got    {got}\n  wanted {wanted}")
        yield f"{folder.name}: the whole cart is right for {share(got == wanted for got, wanted in pairs)}"


def corrections(data, scratch):
    """Plays each dialogue up to the turn that changes the drink, and looks at the cart after that."""
    menu = json.loads((data / "taskmaster4_coffee/menu.json").read_text())
    dialogues = [
        found for each in rows(data / "taskmaster4_coffee/dialogs.jsonl") if (found := _corrected(each))
    ]
    desk = _desk(scratch / "cafe", _cafe_rows(menu))
    yield f"the change is made, and no other: {share(asyncio.run(_play(desk, dialogues)))}"


def menu_size(data, scratch):
    menu = json.loads((data / "food_ordering/burger/menu.json").read_text())
    orders = [order["text"] for order in rows(data / "food_ordering/burger/dev.jsonl")]
    questions = ["what do you have?", "how much is the cheeseburger?", "a burgr and a lobster"] * 20
    small, large = (_desk(scratch / str(size), _padded(_menu_rows(menu), size)) for size in (100, 1000))
    with chatting(small) as (ask_small, _), chatting(large) as (ask_large, _):
        for name, texts in (("orders", orders), ("questions and typos", questions)):
            with_100, with_1000 = medians([ask_small, ask_large], texts)
            yield f"{name}, 1,000 items: {ratio(with_1000, with_100)} the turn with 100"


def _desk(folder, menu):
    empty_desk(folder, "restaurant")
    write_csv(folder / "menu.csv", _COLUMNS, menu)
    run("import", folder, "menu", folder / "menu.csv")
    return folder


def _spaced(name):
    """A label that lists several options matches none: the desk asks which is meant, and that is a miss."""
    return str(name).replace("_", " ")


def _aliases(values):
    """A value such as "a|b" gives words that fit several. They become an alias of each."""
    found = defaultdict(list)
    for several, names in values.items():
        for value in several.split("|"):
            found[value] += names
    return found


def _item_slot(kind, described):
    """The slot that says which item it is. Without one, the kind of order is itself the item."""
    stem = kind.removesuffix("_order")
    return next((slot for slot in described["slots"] if slot in (f"{stem}_type", f"base_{stem}")), None)


def _menu_rows(menu):
    found, groups = [], {}
    for kind, described in menu["types"].items():
        slot = _item_slot(kind, described)
        own = [each for each in described["slots"] if each not in (slot, *_GRAMMAR)]
        items = menu["slots"][slot] if slot else {kind.removesuffix("_order"): described["names"]}
        found += [
            [_spaced(name), "5.00", "|".join(names), "|".join(own), ""] for name, names in items.items()
        ]
        groups |= {group: _aliases(menu["slots"][group]) for group in own}
    for group, options in groups.items():
        found += [[_spaced(name), "0", "|".join(names), "", group] for name, names in options.items()]
    return found


def _labelled(order, menu):
    cart = []
    for item in order["items"]:
        slot = _item_slot(item["type"], menu["types"][item["type"]])
        name = next((each["value"] for each in item["options"] if each["slot"] == slot), None)
        options = [each for each in item["options"] if each["slot"] != slot]
        cart.append(
            {
                "item": _spaced(name or item["type"].removesuffix("_order")),
                "quantity": item["quantity"],
                "options": [
                    f"{each.get('amount', '')} {_spaced(each['value'])}".strip()
                    for each in options
                    if not each.get("negated")
                ],
                "without": [_spaced(each["value"]) for each in options if each.get("negated")],
            }
        )
    return _comparable(cart)


def _cart_of(turn):
    return _comparable(
        turn["actions"][-1]["result"]["cart"] if turn["actions"] and turn["actions"][-1]["result"] else []
    )


def _comparable(cart):
    return sorted(
        (line["item"], line["quantity"], sorted(line["options"]), sorted(line["without"])) for line in cart
    )


def _padded(menu, size):
    """With made-up items that share words with the real ones, as a long menu's do."""
    real = [row for row in menu if not row[4]]
    styles = product(
        ("Texan", "Nordic", "Cajun", "Tuscan", "Baja", "Royal"),
        ("smoky", "rustic", "deluxe", "lite", "supreme", "club"),
    )
    made = ([f"{' '.join(style)} {row[0]}", "6.00", "", row[3], ""] for style, row in product(styles, real))
    return [*menu, *islice(made, size - len(real))]


def _cafe_rows(menu):
    """The data's names have no spaces, and list one option under several spellings."""
    groups = {group: names for group, names in menu["options"].items() if group != "order-type"}
    addons = {
        "vanilla": "vanilla sweetener|vanilla syrup",
        "sugar free vanilla": "sugar free vanilla sweetener",
        "hazelnut": "hazelnut sweetener|hazelnut syrup",
        **dict.fromkeys(("caramel sauce", "chocolate sauce", "honey", "sugar"), ""),
    }
    others = [
        [name, "0", "", "", group] for group, names in groups.items() if group != "addon" for name in names
    ]
    listed = "|".join([*(group for group in groups if group != "addon"), "syrups and sweeteners"])
    drinks = [[name, "4.00", "", listed, ""] for name in menu["drinks"]]
    return [
        *drinks,
        *others,
        *([name, "0", aliases, "", "syrups and sweeteners"] for name, aliases in addons.items()),
    ]


def _corrected(dialogue):
    """The customer's messages up to the correction, and the option that it asks for, if that is named."""
    said = []
    for turn in (each for each in dialogue["turns"] if each["speaker"] == "user"):
        said.append(turn["text"])
        for call in (each["args"] for each in turn.get("calls", ()) if each["name"] == "update_order_item"):
            wanted = [each["option"] for each in call.get("attributes", ())]
            wanted += [each["addon_id"] for each in call.get("addons", ())]
            return (said, _letters(wanted[0])) if len(said) > 1 and wanted and _letters(wanted[0]) else None
    return None


def _letters(name):
    return re.sub(r"[^a-z]|sweete?ner|syrup", "", name.lower())


async def _play(folder, dialogues):
    right = []
    async with Desk.open(folder) as desk:
        for number, (messages, wanted) in enumerate(dialogues):
            turns = [await desk.chat(text, conversation=str(number)) for text in messages]
            carts = [call.result["cart"] for turn in turns for call in turn.actions[-1:] if call.result]
            before, after = (carts[-2], carts[-1]) if len(carts) > 1 and turns[-1].actions else ([], [])
            right.append(_adds_only(before, after, wanted))
            if not right[-1] and os.environ.get("SHOW"):
                print(messages, wanted, after, sep="\n  ")
    return right


def _adds_only(before, after, wanted):
    if not (
        len(before) == len(after) == 1
        and all(before[0][key] == after[0][key] for key in ("item", "quantity"))
    ):
        return False
    return {*map(_letters, after[0]["options"])} == {*map(_letters, before[0]["options"]), wanted}
