"""A refund's way from the customer's yes to their bank: the goods come back, and staff or a gateway pay."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from deskhand.config import Settings
from deskhand.core import actions, audit, jobs, notices
from deskhand.core.invoke import invoke
from deskhand.core.names import ActionStatus
from deskhand.core.results import Refused, Unavailable
from deskhand.core.running import log_fault
from deskhand.core.wiring import Wiring
from deskhand.errors import Conflict
from deskhand.language import Language, Phrase
from deskhand.skills.shop import ledger
from deskhand.skills.shop.items import listed
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.service import Shop

JOB = "payment"


def paying_stage(shop: Shop) -> Stage:
    return Stage.TO_SEND if shop.payments else Stage.TO_PAY


def set_going(db: Connection, refund: Refund, settings: Settings, language: Language, now: datetime) -> None:
    """Hands a refund to whoever must act on it at its present stage."""
    if refund.stage is Stage.TO_SEND:
        jobs.add(db, JOB, refund.id, now)
    elif refund.stage is not Stage.AWAITING_GOODS or not settings.refunds.return_instructions:
        note = language.phrasebook.say(_about(f"payout.{refund.stage}", refund))
        notices.alert_staff(db, actions.get(db, refund.id).conversation_id, note, now)


def receive_goods(db: Connection, wiring: Wiring, refund: Refund, actor: str) -> None:
    _expect(refund, Stage.AWAITING_GOODS)
    moved = _move(db, wiring, refund, paying_stage(wiring.services[Shop]), "goods_received", actor)
    set_going(db, moved, wiring.settings, wiring.language, wiring.clock())
    action = actions.get(db, refund.id)
    # The ledger lists the goods in the language of staff.
    items = listed(action.facts["facts"]["items"])
    received = Phrase("payout.received", amount=refund.amount, number=refund.order, items=items)
    notices.tell_customer(db, wiring, action, received)


def mark_paid(db: Connection, wiring: Wiring, refund: Refund, actor: str) -> None:
    _expect(refund, Stage.TO_PAY, Stage.UNKNOWN)
    _end(db, wiring, refund, Stage.DONE, actor)


def mark_failed(db: Connection, wiring: Wiring, refund: Refund, actor: str, reason: str) -> None:
    _expect(refund, Stage.AWAITING_GOODS, Stage.TO_PAY, Stage.TO_SEND, Stage.UNKNOWN)
    _end(db, wiring, refund, Stage.FAILED, actor, reason)


async def send(wiring: Wiring, refund_id: str) -> None:
    """Commits "sending" before the call, so that after a crash the refund goes to staff and not out again."""
    payments, write = wiring.services[Shop].payments, wiring.database.write
    if payments is None:
        raise Unavailable("This desk has no payment gateway now.")
    refund = await write(partial(_begin_sending, wiring=wiring, refund_id=refund_id))
    if refund is None:
        return
    try:
        await invoke(partial(payments.refund, refund), wiring.settings.limits.tool_seconds)
    except Unavailable:
        await write(lambda db: ledger.advance(db, refund, Stage.TO_SEND, wiring.clock()))
        raise
    except Refused as refusal:
        await write(partial(_declined, wiring=wiring, refund=refund, why=wiring.say(refusal.say)))
    except Exception as error:
        log_fault("payments.refund", error)
        await write(partial(_doubt, wiring=wiring, refund=refund))
    else:
        await write(lambda db: _end(db, wiring, refund, Stage.DONE, audit.DESK))


def _begin_sending(db: Connection, wiring: Wiring, refund_id: str) -> Refund | None:
    refund = ledger.get(db, refund_id)
    if refund.stage is Stage.SENDING:
        _doubt(db, wiring, refund)
    if refund.stage is not Stage.TO_SEND:
        return None
    ledger.advance(db, refund, Stage.SENDING, wiring.clock())
    return refund


def _declined(db: Connection, wiring: Wiring, refund: Refund, why: str) -> None:
    _end(db, wiring, refund, Stage.FAILED, audit.DESK)
    note = wiring.say(_about("payout.declined", refund), why)
    notices.alert_staff(db, actions.get(db, refund.id).conversation_id, note, wiring.clock())


def _doubt(db: Connection, wiring: Wiring, refund: Refund) -> None:
    moved = _move(db, wiring, refund, Stage.UNKNOWN, "unknown", audit.DESK)
    set_going(db, moved, wiring.settings, wiring.language, wiring.clock())


def _end(db: Connection, wiring: Wiring, refund: Refund, stage: Stage, actor: str, reason: str = "") -> None:
    _move(db, wiring, refund, stage, "paid" if stage is Stage.DONE else "not_paid", actor)
    action = actions.get(db, refund.id)
    actions.advance(db, action, ActionStatus.PENDING, ActionStatus(stage), wiring.clock())
    why = Phrase("approval.because", reason=reason) if reason else None
    person = Phrase("person.available") if stage is Stage.FAILED else None
    notices.tell_customer(db, wiring, action, _about(f"refund.is_{stage}", refund), why, person)


def _move(db: Connection, wiring: Wiring, refund: Refund, stage: Stage, event: str, actor: str) -> Refund:
    action, now = actions.get(db, refund.id), wiring.clock()
    ledger.advance(db, refund, stage, now)
    audit.enter(db, action, event, actor, now)
    notices.clear_alert(db, action)
    return replace(refund, stage=stage)


def _expect(refund: Refund, *stages: Stage) -> None:
    if refund.stage not in stages:
        raise Conflict(f"Refund {refund.short_id} is at the stage '{refund.stage}', so that cannot be done.")


def _about(key: str, refund: Refund) -> Phrase:
    return Phrase(key, amount=refund.amount, number=refund.order, items=refund.items, id=refund.short_id)
