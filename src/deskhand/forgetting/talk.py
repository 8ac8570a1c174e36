"""Removes conversations with all that hangs on them. What moved money stays, without words."""

from collections.abc import Collection
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, func, select, union

from deskhand.core import conversations
from deskhand.core.conversations import Conversation
from deskhand.core.customers import NOBODY
from deskhand.core.names import ActionStatus, Status
from deskhand.forgetting import errands
from deskhand.skills.restaurant.orders import OPEN
from deskhand.skills.restaurant.tables import food_orders
from deskhand.skills.shop.ledger import Stage
from deskhand.skills.shop.tables import cancellations, refunds
from deskhand.store import schema
from deskhand.store.conversations import keep
from deskhand.store.schema import actions
from deskhand.store.tables.channels import drafts
from deskhand.store.tables.insight import gaps, reviews
from deskhand.store.tables.mail import links, mails
from deskhand.store.tables.privacy import quotations
from deskhand.store.tables.visitors import attachments, visits

EMPTY = "0" * 32
"""The conversation that a financial record points to once its own has gone."""

_PARTS = (schema.events, schema.turns, schema.codes, schema.feedback, drafts, mails, visits, attachments)
_UNSETTLED = (ActionStatus.AWAITING_STAFF, ActionStatus.RUNNING, ActionStatus.UNKNOWN)
_PAID = (ActionStatus.DONE, ActionStatus.PENDING)


def is_unfinished() -> ColumnElement[bool]:
    """Of an action: staff, a gateway or the kitchen have yet to see it through."""
    owed = union(
        select(refunds.c.id).where(refunds.c.stage.in_(set(Stage) - {Stage.DONE, Stage.FAILED})),
        select(food_orders.c.action_id).where(food_orders.c.status.in_(OPEN)),
        select(cancellations.c.id).where(cancellations.c.refused_at.is_(None)),
    )
    return actions.c.status.in_(_UNSETTLED) | actions.c.id.in_(owed)


def forget(db: Connection, ids: Collection[str]) -> None:
    for each in ids:
        keep(db, each)  # Redis lets go of what has moved to SQL.
    mailed = (select(table.c.id).where(table.c.conversation_id.in_(ids)) for table in (mails, schema.codes))
    errands.drop(db, {*ids, *db.scalars(union(*mailed)), *_strip_actions(db, ids)})
    _forget_questions(db, ids)
    for table in _PARTS:
        db.execute(table.delete().where(table.c.conversation_id.in_(ids)))
    tickets, row = schema.tickets, schema.conversations.c
    db.execute(tickets.update().where(tickets.c.conversation_id.in_(ids)), {"conversation_id": None})
    # A copy of their words must still be found if they ask to be erased later.
    whose = select(func.coalesce(row.owner, row.verified_as, row.contact))
    whose = whose.where(row.id == quotations.c.conversation_id)
    quoted = quotations.update().where(quotations.c.conversation_id.in_(ids))
    db.execute(quoted.values(whose=whose.scalar_subquery()))
    db.execute(schema.conversations.delete().where(row.id.in_(ids)))


def _strip_actions(db: Connection, ids: Collection[str]) -> list[str]:
    """Gives those that it deletes."""
    made = actions.c.conversation_id.in_(ids)
    theirs = select(actions.c.id).where(made)
    db.execute(links.delete().where(links.c.action_id.in_(theirs)))
    db.execute(cancellations.delete().where(cancellations.c.id.in_(theirs)))
    db.execute(refunds.update().where(refunds.c.id.in_(theirs)), {"note": None})
    for order in db.execute(select(food_orders).where(food_orders.c.conversation_id.in_(ids))).all():
        lines = [{name: value for name, value in line.items() if name != "notes"} for line in order.lines]
        bare = {"name": NOBODY, "lines": lines, "conversation_id": EMPTY}
        db.execute(food_orders.update().where(food_orders.c.serial == order.serial), bare)
    is_financial = (
        (actions.c.amount.is_not(None) & actions.c.status.in_(_PAID))
        | select(refunds.c.id).where(refunds.c.id == actions.c.id).exists()
        | select(food_orders.c.serial).where(food_orders.c.action_id == actions.c.id).exists()
    )
    if db.scalar(theirs.where(is_financial).limit(1)):
        _provide_empty(db)
        wordless = {"facts": None, "result": None, "why_approval": None, "conversation_id": EMPTY}
        db.execute(actions.update().where(made, is_financial), {**wordless, "arguments": {}})
    return list(db.scalars(actions.delete().where(made).returning(actions.c.id)))


def _provide_empty(db: Connection) -> None:
    keep(db, EMPTY)
    if conversations.find(db, EMPTY) is None:
        # Dated before any period that is reported on.
        never = datetime.fromtimestamp(0, UTC)
        conversations.add(db, Conversation(EMPTY, NOBODY, "chat", never, never, Status.RESOLVED))


def _forget_questions(db: Connection, ids: Collection[str]) -> None:
    asked = reviews.c.conversation_id.in_(ids)
    for gap in db.execute(select(gaps).where(gaps.c.id.in_(select(reviews.c.gap_id).where(asked)))).all():
        in_order = select(asked).where(reviews.c.gap_id == gap.id).order_by(reviews.c.asked_at)
        are_theirs, this = db.scalars(in_order).all(), gaps.c.id == gap.id
        db.execute(reviews.delete().where(asked, reviews.c.gap_id == gap.id))
        if all(are_theirs):
            db.execute(gaps.delete().where(this))
        elif are_theirs[0]:
            # Much of a text can be worked out from its vector.
            db.execute(gaps.update().where(this), {"vector": bytes(len(gap.vector))})
    db.execute(reviews.delete().where(asked))
