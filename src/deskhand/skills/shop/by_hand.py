"""The steps that staff take with a refund. None is allowed while a gateway might still pay it."""

from sqlalchemy import Connection

from deskhand.core import actions, notices
from deskhand.core.wiring import Wiring
from deskhand.errors import Conflict
from deskhand.language import Phrase
from deskhand.skills.shop import outcomes, payouts
from deskhand.skills.shop.items import listed
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.service import Shop


def receive_goods(db: Connection, wiring: Wiring, refund: Refund, actor: str) -> None:
    _expect(refund, Stage.AWAITING_GOODS)
    stage = payouts.paying_stage(wiring.services[Shop])
    moved = outcomes.move(db, wiring, refund, stage, "goods_received", actor)
    payouts.set_going(db, moved, wiring.settings, wiring.language, wiring.clock())
    action = actions.get(db, refund.id)
    # The ledger lists the goods in the language of staff.
    items = listed(action.facts["facts"]["items"])
    received = Phrase("payout.received", amount=refund.amount, number=refund.order, items=items)
    notices.tell_customer(db, wiring, action, received)


def mark_paid(db: Connection, wiring: Wiring, refund: Refund, actor: str) -> None:
    _expect(refund, Stage.TO_PAY, Stage.UNKNOWN)
    outcomes.end(db, wiring, refund, Stage.DONE, actor)


def mark_failed(db: Connection, wiring: Wiring, refund: Refund, actor: str, reason: str) -> None:
    _expect(refund, Stage.AWAITING_GOODS, Stage.TO_PAY, Stage.TO_SEND, Stage.UNKNOWN)
    outcomes.end(db, wiring, refund, Stage.FAILED, actor, reason)


def take_over(db: Connection, wiring: Wiring, refund: Refund, actor: str) -> None:
    """Stops the sending. What may have been sent is not theirs until the gateway has been asked."""
    if wiring.services[Shop].payments:
        next_stage = {Stage.SENDING: Stage.RECALLING}
    else:
        next_stage = dict.fromkeys((Stage.SENDING, Stage.ACCEPTED, Stage.RECALLING), Stage.UNKNOWN)
    next_stage[Stage.TO_SEND] = Stage.TO_PAY
    _expect(refund, *next_stage)
    outcomes.move(db, wiring, refund, next_stage[refund.stage], "taken_over", actor)


def _expect(refund: Refund, *stages: Stage) -> None:
    if refund.stage not in stages:
        raise Conflict(f"Refund {refund.short_id} is at the stage '{refund.stage}', so that cannot be done.")
