"""How far an order has come, and whether it was paid, from the words that shops use."""

from datetime import datetime
from typing import Any, get_args

from deskhand.language.language import plain
from deskhand.office.imports.records import YES_OR_NO, Record, meanings, names
from deskhand.skills.shop.orders import OrderStatus

STAGES: tuple[OrderStatus, ...] = get_args(OrderStatus)

_STAGES = meanings(
    {
        "unknown": "unknown, refunded, partially refunded",
        # A failed payment can be tried again, and nothing comes back from "cancelled".
        "placed": "placed, new, open, ordered, confirmed, paid, unpaid, pending, pending payment, "
        "awaiting payment, failed, draft, checkout draft, on hold, scheduled, processing, in progress, "
        "preparing, packed, awaiting shipment, unfulfilled, unshipped, not shipped, backordered",
        "cancelled": "cancelled, canceled, void, voided, restocked",
        "shipped": "shipped, sent, dispatched, despatched, in transit, out for delivery, fulfilled, partial, "
        "partially fulfilled, partially shipped, complete, completed",
        "delivered": "delivered, collected, picked up, returned",
    }
)
_STAGES |= {f"wc {word}": stage for word, stage in _STAGES.items()}
_PAID = YES_OR_NO | meanings(
    {
        True: "paid, captured, complete, completed, refunded, partially refunded",
        False: "unpaid, not paid, pending, pending payment, awaiting payment, due, authorized, authorised, "
        "partially paid, voided, expired, failed, cancelled, canceled",
    }
)
_UNPAID = names("unpaid, pending payment, awaiting payment, failed, draft, checkout draft")
_UNPAID_IN_WOOCOMMERCE = [*_UNPAID, "pending", "on hold", "cancelled"]


def standing(record: Record, now: datetime) -> dict[str, Any]:
    """The status, the dates and the payment, as far as a row tells them."""
    status = record.choice("status", _STAGES, "placed, cancelled, shipped, delivered or unknown")
    stages, dates = [status] if status else [], {}
    for stage in ("cancelled", "shipped", "delivered"):
        if cell := record[column := f"{stage}_at"]:
            reached = YES_OR_NO.get(cell.lower())
            if reached is None:
                dates[column] = moment = record.moment(column)
                # Beside a status, or in the future, a date of delivery may be only a plan.
                reached = stage == "cancelled" or (not status and moment is not None and moment <= now)
            stages += [stage] if reached else []
    if not (stages or dates or record["paid"] or record["paid_at"]):
        return {}
    dates.pop("cancelled_at", None)
    said = plain(record["status"]).removeprefix("wc "), plain(record["paid"])
    return dates | {
        "status": max(stages, key=STAGES.index, default=None),
        "paid": _paid(record, said[0]),
        "refund": "all" if "refunded" in said else "part" if "partially refunded" in said else None,
    }


def _paid(record: Record, status: str) -> bool | None:
    if record["paid"]:
        return record.choice("paid", _PAID, "yes, no, paid, pending, refunded or partially refunded")
    if record["paid_at"] or status == "paid":
        return True
    if status and (record.header.has("order total amount") or record.header.has("shipping total")):
        return status not in _UNPAID_IN_WOOCOMMERCE
    return False if status in _UNPAID else None
