"""The copy of a store's customers and orders. It lies in the desk's own tables, where staff search."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from deskhand.connectors.shopify import cancelling
from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.orders import ORDER_PREFIX
from deskhand.connectors.shopify.people import plain_name
from deskhand.core import customers
from deskhand.core.customers import Customer, OwnCustomers
from deskhand.core.erased import Erased
from deskhand.skills.shop.orders import Order, OwnOrders, as_row
from deskhand.skills.shop.tables import orders
from deskhand.store.tables.shopify import addresses


class StoreCustomers(OwnCustomers):
    def get(self, db: Connection, customer_id: str) -> Customer | None:
        who = plain_name(customer_id)
        if "@" in who:
            return next(iter(self.with_email(db, who)), None)
        # A caller goes by the number even before they are copied, or they would lose their conversation then.
        return super().get(db, who) or (Customer(who) if who != customer_id else None)

    def with_email(self, db: Connection, email: str) -> Sequence[Customer]:
        holder = db.scalar(select(addresses.c.customer_id).where(addresses.c.email == email))
        found = super().get(db, holder) if holder else None
        return [found] if found else []


class StoreOrders(OwnOrders):
    def __init__(self, api: Api) -> None:
        self._api = api

    def of_customer(self, db: Connection, customer: Customer) -> Sequence[Order]:
        """Imported orders are passed over: nothing keeps them up to date."""
        found = super().of_customer(db, customer)
        return [each for each in found if (each.payment or "").startswith(ORDER_PREFIX)]

    def cancel_there(self, reference: str, *, with_refund: bool) -> bool:
        return cancelling.cancel(self._api, reference, with_refund=with_refund)


def keep(db: Connection, who: str, customer: Customer | None, theirs: Sequence[Order]) -> None:
    """Replaces all that was copied under an id or an address. None means that Shopify knows of nobody."""
    names = {who, *((customer.id, customer.email or who) if customer else ())}
    if since := Erased(db).when(*names):
        theirs = [each for each in theirs if each.placed_at > since]
        customer = customer if theirs else None
    db.execute(addresses.delete().where(addresses.c.email.in_(names) | addresses.c.customer_id.in_(names)))
    is_copied = orders.c.customer_id.in_(names) & orders.c.payment.startswith(ORDER_PREFIX)
    db.execute(orders.delete().where(is_copied | orders.c.number.in_([each.number for each in theirs])))
    if customer is None:
        return
    # An account is closed on the desk alone, so Shopify's record must not open it again.
    before = OwnCustomers().get(db, customer.id)
    customers.save(db, replace(customer, closed=bool(before and before.closed)))
    if customer.email:
        db.execute(addresses.insert(), {"email": customer.email, "customer_id": customer.id})
    for order in _distinct(theirs):
        db.execute(orders.insert(), as_row(order, customer.id, customer.email))


def _distinct(theirs: Sequence[Order]) -> list[Order]:
    """An app can give two orders one name. The oldest keeps it, since the ledger goes by names."""
    return list({each.number: each for each in theirs}.values())
