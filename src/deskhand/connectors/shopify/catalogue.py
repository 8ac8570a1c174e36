"""The store's products. They are searched in a copy, and what is found is checked with Shopify."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.shapes import PAGE, Amount, Currency, Node, Page, Shape
from deskhand.core import jobs
from deskhand.core.context import Context
from deskhand.core.invoke import invoke
from deskhand.core.results import Unavailable
from deskhand.core.wiring import Wiring
from deskhand.money import Money
from deskhand.skills.shop import products
from deskhand.skills.shop.products import OwnProducts, Product
from deskhand.store.tables.shopify import rounds, variants

JOB = "shopify_catalogue"

_GOOD_FOR = timedelta(minutes=30)
# A page costs about 200 points, and the smallest plan gets 100 a second. Customers need the rest.
_BETWEEN_PAGES = timedelta(seconds=4)
_MOST_CHECKED = 100

_FIELDS = """id sku title price availableForSale
  product { title productType tags status publishedAt description(truncateAt: 1000) }"""
_PAGE = f"""query Variants($after: String) {{
  shop {{ currencyCode }}
  page: productVariants(first: 100, after: $after, query: "product_status:active") {{
    nodes {{ {_FIELDS} }} {PAGE}
  }}
}}"""
_CURRENT = f"""query Current($ids: [ID!]!) {{
  shop {{ currencyCode }}
  nodes(ids: $ids) {{ ... on ProductVariant {{ {_FIELDS} }} }}
}}"""


class _Product(Shape):
    title: str
    product_type: str
    tags: list[str]
    status: str
    published_at: str | None
    description: str


class _Variant(Node):
    sku: str | None
    title: str
    price: Amount
    available_for_sale: bool
    product: _Product


class _Shop(Shape):
    currency_code: Currency


class _Variants(Shape):
    shop: _Shop
    page: Page[_Variant]


class _Current(Shape):
    shop: _Shop
    nodes: list[_Variant | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Variant(Product):
    id: str


class Catalogue(OwnProducts):
    table = variants

    def __init__(self, api: Api) -> None:
        self._api = api

    def from_row(self, row: Row[Any]) -> Product:
        return Variant(id=row.id, **products.fields_of(row))

    def current(self, ctx: Context, found: Sequence[Product]) -> Sequence[Product]:
        with ctx.reading() as db:
            latest = self._round(db)
        if not (found or (latest and latest.has_been_whole)):
            raise Unavailable  # It may be on a page that has not been copied yet.
        ids = [each.id for each in found[:_MOST_CHECKED] if isinstance(each, Variant)]
        if not ids:
            return []
        try:
            with self._api.within_a_turn(lambda: ctx.now):
                now = self._api.ask(_Current, _CURRENT, ids=ids)
        except Unavailable as fault:
            ctx.trace(ctx.note(fault.say))
            raise Unavailable from None
        return _on_sale(now.nodes, now.shop)

    async def tend(self, wiring: Wiring) -> None:
        """Begins a round if one is due. The very first message waits for a page, which is most shops' all."""
        latest = await wiring.database.read(self._round)
        if not _is_due(latest, wiring.clock()):
            return
        if await wiring.database.write(partial(self._begin, now=wiring.clock())) and latest is None:
            with suppress(Unavailable), self._api.within_a_turn(wiring.clock):
                await self._copy_page(wiring)

    async def copy(self, wiring: Wiring, _: str) -> None:
        if not await self._copy_page(wiring):
            raise jobs.Later(_BETWEEN_PAGES)

    def _round(self, db: Connection) -> Row[Any] | None:
        return db.execute(select(rounds).where(rounds.c.store == self._api.url)).first()

    def _begin(self, db: Connection, now: datetime) -> bool:
        if not _is_due(latest := self._round(db), now):
            return False
        db.execute(rounds.delete())
        row = {"store": self._api.url, "began_at": now, "is_over": False, "has_been_whole": bool(latest)}
        db.execute(rounds.insert(), row)
        jobs.add(db, JOB, "round", now)
        return True

    async def _copy_page(self, wiring: Wiring) -> bool:
        """Whether the round is over."""
        latest = await wiring.database.read(self._round)
        if latest is None or latest.is_over:
            return True
        got = await invoke(partial(self._api.ask, _Variants, _PAGE, after=latest.cursor), None)
        if got.page.next and got.page.next == latest.cursor:
            raise Unavailable("Shopify's pages did not come to an end.")
        await wiring.database.write(partial(self._keep, wiring=wiring, before=latest, got=got))
        return got.page.next is None

    def _keep(self, db: Connection, wiring: Wiring, before: Row[Any], got: _Variants) -> None:
        if self._round(db) != before:
            return  # A turn or another process has copied this page meanwhile.
        db.execute(variants.delete().where(variants.c.id.in_([each.id for each in got.page.nodes])))
        for each in _on_sale(got.page.nodes, got.shop):
            row = products.as_row(each, wiring.languages.own)
            db.execute(variants.insert(), row | {"id": each.id, "copied_at": before.began_at})
        if got.page.next:
            db.execute(rounds.update(), {"cursor": got.page.next})
        else:
            db.execute(variants.delete().where(variants.c.copied_at != before.began_at))
            db.execute(rounds.update(), {"is_over": True, "has_been_whole": True})


def _is_due(latest: Row[Any] | None, now: datetime) -> bool:
    return latest is None or (latest.is_over and now >= latest.began_at + _GOOD_FOR)


def _on_sale(found: Sequence[_Variant | None], shop: _Shop) -> list[Variant]:
    """Drafts, unlisted products and those kept off the online store are not for a visitor to learn of."""
    return [
        Variant(
            id=each.id,
            sku=each.sku or "",
            name=each.product.title,
            variant="" if each.title == "Default Title" else each.title,
            price=Money.of(each.price, shop.currency_code),
            type=each.product.product_type,
            tags=", ".join(each.product.tags),
            description=each.product.description,
            stock=None if each.available_for_sale else 0,
        )
        for each in found
        if each and each.product.status == "ACTIVE" and each.product.published_at
    ]
