"""Asking for products by their sizes and features, and asking to buy them."""

from helpers import Chat

from deskhand import Desk, Money, tool
from deskhand.skills.shop import products, tables

STOCK = {"S / waterproof: no": 1, "M / waterproof: no": 0, "L / waterproof: yes": 1}


def stocked(desk):
    with desk.wiring.database.writing() as db:
        for variant, stock in STOCK.items():
            poncho = products.Product(
                sku=variant, name="Poncho", variant=variant, price=Money(900), stock=stock
            )
            db.execute(tables.products.insert(), products.as_row(poncho, desk.wiring.language))
    return desk


async def test_variants_are_found_by_what_they_have(embedder, starter):
    scripts = [
        (["do you sell waterproof ponchos"], "(L /", "waterproof: no"),
        (["do you have the poncho in a small"], "(S /", "(L /"),
        (["do you have the poncho in a medium"], "(M / waterproof: no) is out of stock", "- Poncho (M"),
        (["do you have the poncho in xxl"], "can't find that in “xxl”", "what we have"),
        (["do you sell ponchos", "great, can you order that for me"], "can't place an order", "verify"),
        (["do you sell non waterproof ponchos"], "(S /", "waterproof: yes"),
        (["do you sell ponchos", "any that arent waterproof"], "(S /", "waterproof: yes"),
        (["do you sell ponchos", "are they not in large?"], "(L /", "(S /"),
        (["lol 5 bucks. ok what ponchos are under 200"], "(L /", "might like"),
        (["do you sell ponchos", "which is the warmest"], "(L /", "help articles"),
        (["do you sell ponchos under $5", "any in large?"], "at that price", "(L /"),
    ]
    async with Desk.open(starter("shop")) as desk:
        stocked(desk)
        for at, (said, wanted, unwanted) in enumerate(scripts):
            reply = (await Chat(desk, f"c{at}")(*said)).reply
            assert wanted in reply and unwanted not in reply, said


async def test_a_desk_with_a_tool_for_selling_does_not_say_that_it_cannot(embedder, starter):
    @tool(examples=["order it for me", "I want to buy that"], confirm="Shall I order it?")
    def sell() -> str:
        """Place an order."""
        return "Ordered."

    async with Desk.open(starter("shop"), tools=[sell]) as desk:
        turn = await Chat(stocked(desk), "c")("do you sell ponchos", "can you order it for me")
    assert "Shall I order it?" in turn.reply
