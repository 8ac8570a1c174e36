"""A desk on a Shopify stand-in, and what the tests ask of both."""

from contextlib import contextmanager

from helpers import Chat, Obedient, records
from sqlalchemy import select
from standins.shopify import CLIENT_ID, SECRET, Shopify
from standins.shopify_records import Line

from deskhand import Desk
from deskhand.core import conversations
from deskhand.store.schema import jobs

SECRETS = {"DESKHAND_SHOPIFY_SECRET": SECRET}
DOWN = "isn't responding"


class Shop:
    """Ann has two mugs, and a lamp on order. Were one mug refunded twice, Shopify would not object."""

    def __init__(self, store, folder, clock):
        self.store, self.folder, self.clock, self.desks = store, folder, clock, []
        self.ann = store.add_customer(1, "Ann Lee", "Ann@example.com", default_address=["1 Elm St", "Dayton"])
        self.mugs = store.add_order("#1001", self.ann, Line("Mug", 40, 2), days_ago=5)
        self.mugs.send(self.mugs.processed_at, "TRK-1", delivered_at=self.mugs.processed_at)
        self.lamp = store.add_order("#1002", self.ann, Line("Lamp", 35), days_ago=1)
        store.add_variant("Mug", "40.00", sku="MUG", product_type="kitchen")

    def open(self, seconds=20, secrets=SECRETS, brain=None, **changes):
        self.settings = {
            "skills": ["shop"],
            "database_url": f"sqlite:///{self.folder}/desk.db",
            "refunds": {"return_first": False, "approve_above": 1000},
            "limits": {"tool_seconds": seconds},
            "shopify": {"url": self.store.url, "client_id": CLIENT_ID},
        } | changes
        options = {"brain": brain or Obedient(), "clock": self.clock, "outbox": self.folder / "outbox"}
        self.desk = Desk(self.settings, secrets=secrets, **options)
        self.desks.append(self.desk)
        self.chat, self.visitor = Chat(self.desk, user="1"), Chat(self.desk, "c2")
        return self

    async def say(self, *messages):
        return (await self.chat(*messages)).reply

    async def ask(self):
        return await self.say("refund_order order=1001; items=mug; quantity=1", "yes")

    async def refund(self):
        reply = await self.ask()
        await self.desk.run_due()
        return reply

    async def cancel(self):
        reply = await self.say("cancel_order order=1002", "yes")
        await self.desk.run_due()
        return reply

    async def wait(self, times=1, **span):
        for _ in range(times):
            self.clock.advance(**span or {"hours": 1})
            await self.desk.run_due()

    async def told(self):
        return await self.chat.said_by("assistant")

    @property
    def stage(self):
        return records(self.desk, "refunds")[-1]["stage"]

    @property
    def paid(self):
        ours = (made for order in self.store.orders for made in order.refunds if made.note)
        return [move.amount_set for made in ours for move in made.moves]

    @property
    def alert(self):
        with self.desk.wiring.database.reading() as db:
            return conversations.get(db, "c1").alert or ""

    @property
    def causes(self):
        with self.desk.wiring.database.reading() as db:
            return list(filter(None, db.scalars(select(jobs.c.last_error))))


@contextmanager
def on_shopify(folder, clock):
    with Shopify(clock) as store:
        shop = Shop(store, folder, clock)
        yield shop
        for desk in shop.desks:
            desk.wiring.database.close()
