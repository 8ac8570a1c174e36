"""A refund's way from the customer's yes to their bank: the goods come back, and staff or a gateway pay."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from deskhand.config import Settings
from deskhand.core import actions, audit, jobs, notices
from deskhand.core.invoke import invoke
from deskhand.core.results import NeedsPerson, Refused, Stop, Unavailable
from deskhand.core.running import log_fault
from deskhand.core.wiring import Wiring
from deskhand.language import Language, Phrase, Words
from deskhand.skills.shop import ledger, outcomes
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.outcomes import about
from deskhand.skills.shop.service import Payments, Payout, Shop, TraceablePayments

JOB = "payment"
CHECK_JOB = "payment_check"

_FOLLOWED = (Stage.TO_SEND, Stage.SENDING, Stage.ACCEPTED, Stage.RECALLING)
_STUCK_AFTER, _SLOW_AFTER = timedelta(hours=1), timedelta(days=7)
_SOONEST_LOOK, _LATEST_LOOK = timedelta(minutes=1), timedelta(hours=6)
# How long after we stop waiting a request may still be at work in the gateway.
_IN_FLIGHT = timedelta(minutes=5)
# A look and a payment must fit in one lease of their job.
_LOOK_SECONDS = 30


def paying_stage(shop: Shop) -> Stage:
    return Stage.TO_SEND if shop.payments else Stage.TO_PAY


def set_going(db: Connection, refund: Refund, settings: Settings, language: Language, now: datetime) -> None:
    """Hands a refund to whoever must act on it at its present stage."""
    if refund.stage is Stage.TO_SEND:
        jobs.add(db, JOB, refund.id, now)
    elif refund.stage is not Stage.AWAITING_GOODS or not settings.refunds.return_instructions:
        note = language.phrasebook.say(about(f"payout.{refund.stage}", refund))
        notices.alert_staff(db, actions.get(db, refund.id).conversation_id, note, now)


async def send(wiring: Wiring, refund_id: str) -> None:
    """Commits "sending" before the call, so that after a crash nothing goes out again unchecked."""
    payments = wiring.services[Shop].payments
    if payments is None:
        if (await wiring.database.read(partial(ledger.get, refund_id=refund_id))).stage in _FOLLOWED:
            raise Unavailable("This desk has no payment gateway now. Take the refund over.")
        return
    if not isinstance(payments, TraceablePayments):
        await _send_once(wiring, payments, refund_id)
        return
    try:
        await _reconcile(wiring, payments, refund_id)
    except Exception as error:
        await wiring.database.write(partial(_flag_if_stuck, wiring=wiring, refund_id=refund_id))
        if isinstance(error, Unavailable):
            raise
        log_fault("payments", error)
        raise Unavailable(Phrase("payout.no_answer")) from None
    if wait := await wiring.database.write(partial(_next_look, wiring=wiring, refund_id=refund_id)):
        raise jobs.Later(wait)


async def check(wiring: Wiring, refund_id: str) -> None:
    """The gateway has said that something changed. Such word comes late and in any order, so it is asked."""
    payments = wiring.services[Shop].payments
    refund = await wiring.database.read(partial(ledger.get, refund_id=refund_id))
    try:
        payout = await _find(wiring, payments, refund) if isinstance(payments, TraceablePayments) else None
    except NeedsPerson as need:
        raise Refused(need.why) from None
    if payout:
        await wiring.database.write(lambda db: _record_and_follow(db, wiring, refund_id, payout))


def _record_and_follow(db: Connection, wiring: Wiring, refund_id: str, payout: Payout) -> None:
    had_job = ledger.get(db, refund_id).stage in _FOLLOWED
    if outcomes.record(db, wiring, refund_id, payout).stage in _FOLLOWED and not had_job:
        jobs.add(db, JOB, refund_id, wiring.clock())


async def _send_once(wiring: Wiring, payments: Payments, refund_id: str) -> None:
    """A gateway that cannot be asked what it did is called again only if it surely did nothing."""

    def doubt(db: Connection) -> None:
        _hand_over(db, wiring, refund_id, (Stage.SENDING, Stage.ACCEPTED, Stage.RECALLING), Stage.UNKNOWN)

    def requeue(db: Connection) -> None:
        if (refund := ledger.get(db, refund_id)).stage is Stage.SENDING:
            ledger.advance(db, refund, Stage.TO_SEND, wiring.clock())

    await wiring.database.write(doubt)
    try:
        await _pay(wiring, payments, refund_id)
    except Unavailable:
        await wiring.database.write(requeue)
        raise
    except Exception as error:
        log_fault("payments.refund", error)
    await wiring.database.write(doubt)


async def _reconcile(wiring: Wiring, payments: TraceablePayments, refund_id: str) -> None:
    """Looks before even the first call: while the gateway is down, a refund then stays surely unsent."""
    refund = await wiring.database.read(partial(ledger.get, refund_id=refund_id))
    if refund.stage not in _FOLLOWED:
        return
    waited = await wiring.database.read(lambda db: ledger.time_at_stage(db, refund, wiring.clock()))

    async def hand_over(to: Stage, why: Words | None = None) -> None:
        await wiring.database.write(lambda db: _hand_over(db, wiring, refund_id, (refund.stage,), to, why))

    try:
        payout = await _find(wiring, payments, refund)
    except (Refused, NeedsPerson) as stop:
        await hand_over(Stage.TO_PAY if refund.stage is Stage.TO_SEND else Stage.UNKNOWN, _why(stop))
        return
    if payout:
        await wiring.database.write(lambda db: outcomes.record(db, wiring, refund_id, payout))
    elif refund.stage is Stage.ACCEPTED:
        await hand_over(Stage.UNKNOWN)
    elif refund.stage is not Stage.RECALLING:
        await _pay(wiring, payments, refund_id)
    elif waited >= _IN_FLIGHT + timedelta(seconds=wiring.settings.limits.tool_seconds):
        await hand_over(Stage.TO_PAY, Phrase("payout.not_made"))


async def _find(wiring: Wiring, payments: TraceablePayments, refund: Refund) -> Payout | None:
    seconds = min(wiring.settings.limits.tool_seconds, _LOOK_SECONDS)
    payout: Payout | None = await invoke(partial(payments.find, refund), seconds)
    return payout


async def _pay(wiring: Wiring, payments: Payments, refund_id: str) -> None:
    refund = await wiring.database.write(partial(_begin_sending, wiring=wiring, refund_id=refund_id))
    if refund is None:
        return
    outcome: Callable[[Connection, Wiring, str], object]
    try:
        answer = await invoke(partial(payments.refund, refund), wiring.settings.limits.tool_seconds)
        outcome = partial(outcomes.record, payout=answer if isinstance(answer, Payout) else Payout("done"))
    except Refused as refusal:
        outcome = partial(outcomes.record, payout=Payout("failed", why=wiring.note(refusal.say)))
    except NeedsPerson as need:
        outcome = partial(_hand_over, stages=(Stage.SENDING, Stage.RECALLING), to=Stage.TO_PAY, why=need.why)
    await wiring.database.write(lambda db: outcome(db, wiring, refund_id))


def _begin_sending(db: Connection, wiring: Wiring, refund_id: str) -> Refund | None:
    refund = ledger.get(db, refund_id)
    if refund.stage is Stage.TO_SEND:
        ledger.advance(db, refund, Stage.SENDING, wiring.clock())
    return refund if refund.stage in (Stage.TO_SEND, Stage.SENDING) else None


def _hand_over(
    db: Connection,
    wiring: Wiring,
    refund_id: str,
    stages: tuple[Stage, ...],
    to: Stage,
    why: Words | None = None,
) -> None:
    """Gives a refund to staff, unless it has left `stages` while the gateway was being asked."""
    if (refund := ledger.get(db, refund_id)).stage in stages:
        moved = outcomes.move(db, wiring, refund, to, to.value, audit.DESK)
        outcomes.flag(db, wiring, moved, about(f"payout.{to}", refund), why)


def _flag_if_stuck(db: Connection, wiring: Wiring, refund_id: str) -> None:
    refund = ledger.get(db, refund_id)
    if refund.stage is Stage.ACCEPTED:
        _flag_if_slow(db, wiring, refund)
    elif refund.stage in _FOLLOWED and ledger.time_at_stage(db, refund, wiring.clock()) >= _STUCK_AFTER:
        outcomes.flag(db, wiring, refund, about("payout.stuck", refund))


def _flag_if_slow(db: Connection, wiring: Wiring, refund: Refund) -> None:
    if not refund.note and ledger.time_at_stage(db, refund, wiring.clock()) >= _SLOW_AFTER:
        outcomes.flag(db, wiring, refund, about("payout.slow", refund))


def _next_look(db: Connection, wiring: Wiring, refund_id: str) -> timedelta | None:
    """Each wait is as long as all before it, within limits."""
    refund = ledger.get(db, refund_id)
    if refund.stage not in _FOLLOWED:
        return None
    _flag_if_slow(db, wiring, refund)
    return min(max(ledger.time_at_stage(db, refund, wiring.clock()), _SOONEST_LOOK), _LATEST_LOOK)


def _why(stop: Stop) -> Words:
    return stop.why if isinstance(stop, NeedsPerson) else stop.say
