"""Menus for the restaurant's tests, and a short way to write a cart."""

from helpers import records

PIZZERIA = """name,price,stock,aliases,option_groups,group
pizza,10.00,,pie,size|toppings|crust,
cola,2.00,,coke,size|packing,
diet cola,2.00,,diet coke,size|packing,
7 Up,2.00,,,size|packing,
Dr Pepper,2.00,,,size|packing,
garlic bread,4.00,,,,
olives,3.00,,,,
small,,,,,size
medium,1.00,,,,size
large,2.00,,,,size
extra large,3.00,,,,size
ham,1.00,,,,toppings
cheese,1.00,,,,toppings
mushrooms,0.50,,,,toppings
olives,0.50,,,,toppings
red onions,0.50,,onions,,toppings
green peppers,0.50,,,,toppings
anchovies,1.00,,,,toppings
thin crust,,,,,crust
can,,,,,packing
2 liter,,,,,packing
"""

CAFE = """name,price,stock,aliases,option_groups,group,rules,section
latte,4.00,,,size|milk|syrups|caffeine,,,Drinks
mocha,4.50,,,size|milk|syrups|caffeine,,,Drinks
vanilla shake,5.00,,,,,,Drinks
chocolate shake,5.00,,,,,,Drinks
tuna sandwich,6.00,,,,,,Food
chicken sandwich,6.50,,,,,,Food
Crème brûlée,7.00,,,,,,Food
cheesecake,5.50,,,,,,Food
small,,,,,size,required|one,
large,1.00,,,,size,,
oat milk,0.50,2,,,milk,,
whole milk,,,,,milk,,
2% milk,,,,,milk,,
vanilla,0.40,,,,syrups,,
hazelnut syrup,0.40,,,,syrups,,
decaf,,,,,caffeine,,
"""

PUB = """name,price,stock,aliases,option_groups,group,rules,allergens
sirloin,20.00,,steak,side,,,none
steak and ale pie,14.00,,,side,,,gluten
cheeseburger,12.00,,,toppings,,,"gluten, milk"
veggie burger,11.00,,,toppings,,,
lamb rogan josh,13.00,0,,,,,
plain naan,3.00,,,,,,gluten
garlic naan,3.50,,,,,,gluten
6 wings,6.00,,,,,,
12 wings,11.00,,,,,,
chips,4.00,,,,,,none
cola,2.00,,,,,,none
diet cola,2.00,,,,,,none
ginger beer,3.00,,,,,,
chips,,,,,side,required|one,
mash,,,,,side,,milk
bacon,1.00,,,,toppings,,
"""


def cart(turn):
    """As "2 pizza +large -olives; 1 cola"."""
    lines = (
        [
            str(line["quantity"]),
            line["item"],
            *(f"+{each}" for each in line["options"]),
            *(f"-{each}" for each in line["without"]),
        ]
        for line in turn.actions[-1].result["cart"]
    )
    return "; ".join(map(" ".join, lines))


def orders(desk):
    return [(row["number"], row["total"], row["status"]) for row in records(desk, "orders")]


def stock(desk):
    return {row["name"]: row["stock"] for row in records(desk, "menu") if row["stock"] is not None}
