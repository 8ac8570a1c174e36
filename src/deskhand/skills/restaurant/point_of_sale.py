"""Tells the restaurant's own system of each order that is placed or cancelled."""

from collections.abc import Awaitable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Protocol, runtime_checkable

from sqlalchemy import Connection

from deskhand.core import actions, jobs, notices
from deskhand.core.invoke import invoke
from deskhand.core.news import News, Services, publish
from deskhand.core.results import Refused, Unavailable
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.skills.restaurant import orders
from deskhand.skills.restaurant.orders import FoodOrder

EVENT_JOB = "point_of_sale"


@dataclass(frozen=True)
class OrderEvent:
    id: str
    """The same each time that the event is sent."""

    kind: str
    """"placed" or "cancelled"."""

    order: FoodOrder
    """As it is now, which after a delay may be further on than `kind`."""


@runtime_checkable
class PointOfSale(Protocol):
    def receive(self, event: OrderEvent) -> Awaitable[None] | None:
        """Takes an event, and may be async. After a failure or a crash, the same event comes again.

        Raise `Refused` if it never will be taken, and staff are alerted instead.
        """


def announce(db: Connection, services: Services, order: FoodOrder, now: datetime) -> None:
    """Has webhooks and the point of sale told of the order's present stage once this commits."""
    publish(db, services, News(f"order.{order.status}", order.number, now))
    if services[PointOfSale]:
        jobs.add(db, EVENT_JOB, f"{order.number}:{order.status}", now)


async def send_event(wiring: Wiring, record_id: str) -> None:
    receiver: PointOfSale | None = wiring.services[PointOfSale]
    if receiver is None:
        raise Unavailable("This desk has no point of sale now.")
    number, _, kind = record_id.partition(":")
    order = await wiring.database.read(partial(orders.get, number=number))
    event = OrderEvent(f"{order.action_id}:{kind}", kind, order)
    try:
        await invoke(partial(receiver.receive, event), wiring.settings.limits.tool_seconds)
    except Refused as refusal:
        note = wiring.note(Phrase("kitchen.not_taken", number=number), refusal.say)
        await wiring.database.write(partial(_alert, wiring=wiring, order=order, note=note))


def _alert(db: Connection, wiring: Wiring, order: FoodOrder, note: str) -> None:
    notices.alert_staff(db, actions.get(db, order.action_id).conversation_id, note, wiring.clock())
