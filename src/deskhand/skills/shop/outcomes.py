"""What becomes of a refund. The ledger, its action, the audit trail and those who are told move together."""

from dataclasses import replace

from sqlalchemy import Connection

from deskhand.core import actions, audit, news, notices
from deskhand.core.names import ActionStatus
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words
from deskhand.skills.shop import ledger
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.service import Payout

_WITH_GATEWAY = (Stage.TO_SEND, Stage.SENDING, Stage.ACCEPTED, Stage.RECALLING, Stage.UNKNOWN)


def record(db: Connection, wiring: Wiring, refund_id: str, payout: Payout) -> Refund:
    """Follows the gateway. Its answers may cross, so they only lead on: pending, then done, then failed."""
    refund = ledger.get(db, refund_id)
    is_known = payout.reference in ("", refund.reference)
    if refund.stage in _WITH_GATEWAY or (refund.stage is Stage.DONE and is_known):
        _follow(db, wiring, refund, payout)
    elif not is_known and payout.status != "failed":
        _turned_up(db, wiring, refund, payout)
    return ledger.get(db, refund_id)


def _follow(db: Connection, wiring: Wiring, refund: Refund, payout: Payout) -> None:
    ledger.annotate(db, refund, reference=payout.reference or refund.reference)
    if payout.status == "failed":
        was_paid = refund.stage is Stage.DONE
        failed = end(db, wiring, refund, Stage.FAILED, audit.DESK)
        flag(
            db, wiring, failed, about("payout.undone" if was_paid else "payout.declined", refund), payout.why
        )
    elif refund.stage is Stage.DONE:
        return
    elif payout.status == "done":
        end(db, wiring, refund, Stage.DONE, audit.DESK)
    else:
        if refund.stage is not Stage.ACCEPTED:
            refund = move(db, wiring, refund, Stage.ACCEPTED, "accepted", audit.DESK)
        if payout.why:
            flag(db, wiring, refund, about("payout.held_up", refund), payout.why)


def _turned_up(db: Connection, wiring: Wiring, refund: Refund, payout: Payout) -> None:
    """The gateway had said that it made nothing. The ledger must count it, or it could be asked for again."""
    if refund.stage is not Stage.DONE:
        _follow(db, wiring, refund, payout)
    flag(db, wiring, ledger.get(db, refund.id), about("payout.turned_up", refund, reference=payout.reference))


def end(db: Connection, wiring: Wiring, refund: Refund, stage: Stage, actor: str, reason: str = "") -> Refund:
    is_paid = stage is Stage.DONE
    ended = move(db, wiring, refund, stage, "paid" if is_paid else "not_paid", actor)
    # Staff who give a reason may have put something else in its place, and then nothing has gone wrong.
    kind = "undone" if refund.stage is Stage.DONE else "stopped" if reason and not is_paid else stage
    outcome = about(f"refund.is_{kind}", refund)
    why = Phrase("approval.because", reason=reason) if reason else None
    person = None if is_paid else Phrase("person.available")
    notices.tell_customer(db, wiring, actions.get(db, refund.id), outcome, why, person)
    kind = "refund.paid" if is_paid else "refund.failed"
    news.publish(db, wiring.services, news.News(kind, refund.id, wiring.clock()))
    return ended


def move(db: Connection, wiring: Wiring, refund: Refund, stage: Stage, event: str, actor: str) -> Refund:
    action, now = actions.get(db, refund.id), wiring.clock()
    ledger.advance(db, refund, stage, now)
    actions.advance(db, action, action.status, ActionStatus(stage.status), now)
    audit.enter(db, action, event, actor, now)
    notices.clear_alert(db, action)
    return replace(refund, stage=stage, note=None)


def flag(db: Connection, wiring: Wiring, refund: Refund, *words: Words | None) -> None:
    """Tells staff, unless this is what they were last told of it."""
    note = wiring.note(*words)
    if note != refund.note:
        ledger.annotate(db, refund, note=note)
        notices.alert_staff(db, actions.get(db, refund.id).conversation_id, note, wiring.clock())


def about(key: str, refund: Refund, **more: object) -> Phrase:
    return Phrase(
        key, amount=refund.amount, number=refund.order, items=refund.items, id=refund.short_id, **more
    )
