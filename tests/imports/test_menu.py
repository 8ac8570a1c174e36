import io
from types import SimpleNamespace

import pytest
from helpers import records
from openpyxl import Workbook

from deskhand.sheets import write_csv

HEADER = "name,price,stock,aliases,option_groups,group,rules\n"
MENU = """
    name,price,stock,aliases,option_groups,group,rules,category,description,allergens
    Café  Latte,4.50,,latte|coffee,Size|syrup|size,,,Drinks,"Milk, and coffee",milk|soy
    nan,3,12,coffee|nan,,,,,,
    vanilla,2,0,,,,,,,
    small,,,,,size,"Required, choose one",,,
    large,0.80,4,,,size,,,,
    vanilla,0,,,,syrup,,,,
    +1 large,free,,,,syrup,,,,
    large,,,,,syrup,,,,
"""


@pytest.fixture
def load(importer):
    return importer(skills=["restaurant"])


def exported(load):
    return records(SimpleNamespace(wiring=load.wiring), "menu")


def test_harmless_oddities_are_taken_as_written(load):
    assert load.counts("menu", MENU) == (8, 0, 0)
    latte, nan, _, small, *_ = rows = exported(load)
    assert latte == {
        "name": "Café  Latte",
        "price": "4.50",
        "stock": None,
        "aliases": "latte|coffee",
        "option_groups": "Size|syrup",
        "group": "",
        "rules": "",
        "section": "Drinks",
        "description": "Milk, and coffee",
        "allergens": "milk, soy",
        "currency": "USD",
    }
    assert (nan["name"], nan["stock"], small["price"], small["rules"]) == ("nan", 12, "0.00", "required|one")
    assert [row["stock"] for row in rows[2:5]] == [0, None, 4]


@pytest.mark.parametrize("text", [MENU, "name;price;group\nsoup;4,50 €;\nbread;;sides"])
def test_an_export_imports_again_to_the_same_menu(load, text):
    load("menu", text)
    rows = exported(load)
    write_csv(out := io.StringIO(), list(rows[0]), rows)
    for again in (out.getvalue(), rows):
        assert load.counts("menu", again) == (0, 0, len(rows))
        assert exported(load) == rows


def test_excel_and_lists_in_json_are_read(load, tmp_path):
    book = Workbook()
    for row in (["Our menu"], ["Dish", "Price", "Stock"], ["soup", 4.5, 3.0], [1664, 5, "sold out"]):
        book.active.append(row)
    book.save(file := tmp_path / "menu.xlsx")
    load("menu", file)
    assert load.table("menu", "name price stock") == [("1664", 500, 0), ("soup", 450, 3)]
    load("menu", [{"name": "soup", "price": 4.5, "aliases": ["broth", "potage"]}])
    assert exported(load)[0]["aliases"] == "broth|potage"


@pytest.mark.parametrize(
    ("said", "rules"),
    [
        ("required", "required"),
        ("Choose one", "one"),
        ("one|required", "required|one"),
        ("pick exactly 1", "required|one"),
        ("at least one", "required"),
        ("not required; max 1", "one"),
        ("optional", ""),
    ],
)
def test_rules_are_read_in_their_usual_spellings(load, said, rules):
    load("menu", f"{HEADER}tea,2,,,size,,\nsmall,,,,,size,{said}")
    assert exported(load)[1]["rules"] == rules


def test_the_file_replaces_the_menu_and_the_stock_unless_it_has_no_stock_column(load):
    load("menu", "name,price,stock\nsoup,4,3\nbread,1,9\ntea,2,5")
    assert "1 added, 1 updated, 1 unchanged, 1 removed" in str(
        load("menu", "name,price\nSoup,5\ntea,2\npie,6")
    )
    assert load.table("menu", "name price stock") == [("pie", 600, None), ("Soup", 500, 3), ("tea", 200, 5)]
    load("menu", "name,price,stock\nsoup,5,\ntea,2,1")
    load("menu", "name,price\ncake,1", dry_run=True)
    assert load.table("menu", "name stock") == [("soup", None), ("tea", 1)]


def test_every_bad_row_is_named_and_the_old_menu_stays(load):
    load("menu", MENU)
    before = exported(load)
    bad = {
        "soup,cheap,,,,,": "price 'cheap' is not a number",
        "pie,,,,,,": "an item needs a price",
        "tart,-1,,,,,": "price '-1' is negative",
        "bun,1,2.5,,,,": "stock '2.5' is not a whole number",
        "roll,1,-2,,,,": "stock '-2' is negative",
        "SOUP,2,,,,,": "name 'SOUP' repeats line 2",
        "a,2,,,,b|c,": "group 'b|c' has a |",
        "***,2,,,,,": "name '***' has no letter or digit",
        "tea,2,,,sise,,": "no option has the group 'sise'. Did you mean 'size'?",
        "small,,,,,size,choose two": "rules 'choose two' is not known",
    }
    lines = load.refusal("menu", HEADER + "\n".join(bad)).splitlines()[1:]
    for at, (line, cause) in enumerate(zip(lines, bad.values(), strict=True), 2):
        assert line.startswith(f"  line {at}: {cause}")
    assert exported(load) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER, "has no menu"),
        ("name,stock\nsoup,1", "no column 'price'"),
        ("name,price,group\nsoup,4,Starters", "has no items"),
        ("name,price,group\nsoup,4,\nsalt,#N/A,more", "line 3: its price is #N/A"),
        ("name,price\n,4", "line 2: it has no name"),
        ("name,price,rules\nsoup,4,required", "line 2: rules 'required' is on an item"),
        ("name,price,group\nsoup,4,\nSalt,,more\nsalt,,More", "line 4: name 'salt' repeats line 3"),
        ("name,price,currency\nsoup,4,EUR\ntea,2,USD", "line 3: currency 'USD' is not EUR"),
        pytest.param(f"name,price\n{'x' * 151},4", "longer than 150 characters", id="long"),
        pytest.param(
            f"name,price,aliases\nsoup,4,{'|'.join(map(str, range(201)))}", "than 200", id="aliases"
        ),
        pytest.param("name,price\n" + "soup,4\n" * 20_001, "20,000 rows at most", id="rows"),
    ],
)
def test_a_menu_that_cannot_be_used_says_why(load, text, cause):
    assert cause in load.refusal("menu", text)


def test_a_group_that_no_item_lists_is_reported(load):
    report = load("menu", "name,price,group\nsoup,4,\nsalt,,seasoning")
    assert "no item lists, which cannot be ordered: 1 (line 3)" in str(report)


def test_a_last_row_of_totals_is_not_put_on_sale(load):
    assert "row of totals: 1 (line 4)" in str(load("menu", "name,price\nsoup,4\ntea,2\nTotal,6"))
    assert load.table("menu", "name") == ["soup", "tea"]


def test_five_thousand_items_import(load):
    assert load.counts("menu", "name,price\n" + "".join(f"dish {n},5\n" for n in range(5000))) == (5000, 0, 0)


def test_a_kind_of_another_trade_says_so(load, importer):
    assert "Import dishes as 'menu'" in load.refusal("products", "name,price\nsoup,4")
    assert "is a restaurant" in load.refusal("orders", "number\n1")
    assert 'Add "restaurant" to skills' in importer().refusal("menu", "name,price\nsoup,4")
