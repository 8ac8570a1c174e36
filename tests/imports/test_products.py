import pytest

WOOCOMMERCE = """\
ID,Type,SKU,Name,Published,Is featured?,Description,In stock?,Stock,Sale price,Date sale price ends,\
Regular price,Categories,Parent,Attribute 1 value(s)
2,variation,,Tee - Red,1,0,,1,4,8,,10,,id:1,Red
1,variable,,Tee,1,0,Soft\\nand warm,1,,,,,Clothing > Shirts,,"Red, Blue"
3,variation,T-B,Tee - Blue,1,0,,0,,8,2020-01-31,10,,id:1,Blue
4,"simple, virtual",S-1,Song,-1,0,,1,,,,2,Music,,
5,grouped,G-1,Set,1,0,,1,,,,,,,
"""


def test_shopifys_export(load):
    text = """
        Handle,Title,Body (HTML),Published,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price
        pot,Pot,<p>Clay &amp; sand</p><p>Hand<b>made</b></p>,true,Small,,3,9.99
        pot,,,,Large,P-L,-1,15
        pot,,,,,,,
        lamp,Lamp,,false,Default Title,,2,60
        """
    load("products", text)
    assert load.table("products", "sku name variant description price stock") == [
        ("P-L", "Pot", "Large", "Clay & sand Handmade", 1500, 0),
        ("lamp", "Lamp", "", "", 6000, 0),
        ("pot/Small", "Pot", "Small", "Clay & sand Handmade", 999, 3),
    ]
    assert load.counts("products", text) == (0, 0, 3)


def test_stock_that_shopify_does_not_track_or_sells_beyond_is_not_counted(load):
    load(
        "products",
        """
        Handle,Title,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price
        a,A,,0,deny,1
        b,B,shopify,0,continue,1
        c,C,shopify,0,deny,1
        """,
    )
    assert load.table("products", "stock") == [None, None, 0]


def test_woocommerces_export(load):
    load("products", WOOCOMMERCE)
    assert load.table("products", "sku name variant type tags description price stock") == [
        ("2", "Tee", "Red", "Shirts", "Clothing", "Soft and warm", 800, 4),
        ("S-1", "Song", "", "Music", "", "", 200, 0),
        ("T-B", "Tee", "Blue", "Shirts", "Clothing", "Soft and warm", 1000, 0),
    ]


@pytest.mark.parametrize(
    "variants",
    [
        {"1": {"options": {"colour": "red", "size": "M"}, "available": False, "price": 5.125}},
        [{"sku": "1", "title": "red / M", "inventory_quantity": 0, "price": "5.13"}],
    ],
)
def test_nested_variants(load, variants):
    load("products", [{"name": "Tee", "product_id": "9", "tags": ["a", "b"], "variants": variants}])
    assert load.table("products", "sku name variant tags price stock") == [
        ("1", "Tee", "red / M", "a, b", 513, 0)
    ]


def test_an_option_is_named_unless_it_is_a_colour_or_a_size(load):
    text = """
        Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant Price
        cap,Cap,Size,S,Lined,yes,9
        cap,,,M,,no,9
        """
    load("products", text)
    assert load.table("products", "sku variant") == [
        ("cap/M / no", "M / Lined: no"),
        ("cap/S / yes", "S / Lined: yes"),
    ]


def test_a_file_of_stock_changes_only_the_stock(load):
    load("products", "sku,name,price,stock\nA,Mug,5,3\nB,Cup,4,2")
    assert load.counts("products", "sku,stock\nA,0\nB,") == (0, 2, 0)
    assert load.table("products", "name price stock") == [("Mug", 500, 0), ("Cup", 400, None)]
    assert "line 2: a new product needs a name" in load.refusal("products", "sku,stock\nC,1")


def test_our_own_export_comes_back_unchanged(load):
    load("products", WOOCOMMERCE)
    names = "sku name variant type tags currency stock description price"
    rows = [dict(zip(names.split(), row, strict=True)) for row in load.table("products", names)]
    assert load.counts("products", [row | {"price": f"{row['price'] / 100:.2f}"} for row in rows]) == (
        0,
        0,
        3,
    )
