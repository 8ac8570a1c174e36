"""The inbox's lists: which conversations are in each, in what order, and what a row shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import Connection, and_, exists, func, select

from deskhand.config import Priority
from deskhand.core import conversations, events, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.held import IS_WAITING, Fate
from deskhand.core.names import Author, Status
from deskhand.core.state import State
from deskhand.core.tickets import Ticket
from deskhand.core.wiring import Wiring
from deskhand.language.text import shorten
from deskhand.office import search
from deskhand.office.paging import Condition, Lane, Page, unindexed, walk
from deskhand.store import schema
from deskhand.store.tables.channels import drafts

_CONVERSATION, _TICKET, _EVENT = schema.conversations.c, schema.tickets.c, schema.events.c
_OTHER = schema.tickets.alias("other").c
_DRAFT, _PRIOR_DRAFT = drafts.c, drafts.alias("prior").c
_PREVIEW_CHARACTERS = 140

BY_URGENCY = tuple(reversed(Priority))


class View(StrEnum):
    ATTENTION = auto()
    MINE = auto()
    STAFF = auto()
    ASSISTANT = auto()
    RESOLVED = auto()
    ALL = auto()


_STATUSES = {
    View.STAFF: [Status.STAFF],
    View.ASSISTANT: [Status.BOT],
    View.RESOLVED: [Status.RESOLVED],
    View.ALL: list(Status),
}


@dataclass(frozen=True)
class Item:
    """A conversation as staff see it in a list."""

    conversation: str
    status: Status
    priority: Priority
    tickets: tuple[Ticket, ...]
    """Those not yet resolved."""

    since: datetime
    assignee: str | None
    customer: str | None
    contact: str | None
    alert: str | None


@dataclass(frozen=True)
class Row(Item):
    name: str | None
    """The customer's, if they have a record."""

    preview: str
    """The start of what the customer wants or, once staff hold it, of their latest message."""

    channel: str
    updated_at: datetime
    has_draft: bool


def page(
    db: Connection, wiring: Wiring, lanes: Sequence[Lane], after: str | None, query: str = ""
) -> Page[Row]:
    """With a query, `lanes` is the one lane to search."""
    if query:
        lanes = search.for_conversations(db, wiring, query, lanes[0])
    found = walk(db, lanes, after, most_sifted=search.MOST_SEARCHED) if query else walk(db, lanes, after)
    return Page(rows(db, wiring, found.items), found.next)


def lanes(view: View, staff: str, team: str | None = None, priority: Priority | None = None) -> list[Lane]:
    sieve = _sieve(team, priority)
    if view is View.ATTENTION:
        return _needing_attention(staff, team, priority)
    stretches = (
        [held_by(staff)] if view is View.MINE else [_CONVERSATION.status == each for each in _STATUSES[view]]
    )
    return [Lane(_CONVERSATION.id, _CONVERSATION.updated_at, stretches, sieve, newest_first=True)]


def held_by(staff: str) -> Condition:
    return (_CONVERSATION.assignee == staff) & (_CONVERSATION.status == Status.STAFF)


def _needing_attention(staff: str, team: str | None, priority: Priority | None) -> list[Lane]:
    """One's own customers, the queue in the order promised to it, and then what nobody holds."""
    replied = exists().where(
        _EVENT.conversation_id == _CONVERSATION.id,
        _EVENT.seq > _CONVERSATION.asked_seq,
        _EVENT.author == Author.STAFF,
        _EVENT.visibility == events.PUBLIC,
    )
    is_flagged = _CONVERSATION.alert.is_not(None)
    is_unheld = _CONVERSATION.status.not_in([Status.QUEUED, Status.STAFF])
    own = Lane(
        _CONVERSATION.id,
        _CONVERSATION.updated_at,
        [held_by(staff)],
        [is_flagged | ~replied, *_sieve(team, priority)],
    )
    flagged = Lane(
        _CONVERSATION.id, _CONVERSATION.updated_at, [is_flagged & is_unheld], _sieve(team, priority)
    )
    has_draft = (
        exists().where(_DRAFT.conversation_id == _CONVERSATION.id, _waits(_DRAFT)).correlate_except(drafts)
    )
    wanted = [priority] if priority else BY_URGENCY
    routed = {each: _routed(each, team, is_unheld & ~is_flagged & ~has_draft) for each in wanted}
    return [
        own,
        *(_queued(each, team) for each in wanted),
        _drafted(is_unheld & ~is_flagged, *_sieve(team, priority)),
        *(lane for each, lane in routed.items() if each.rank > Priority.MEDIUM.rank),
        flagged,
        *(lane for each, lane in routed.items() if each.rank <= Priority.MEDIUM.rank),
    ]


def _queued(priority: Priority, team: str | None) -> Lane:
    stretch = _CONVERSATION.queue_rank == priority.rank
    return Lane(_CONVERSATION.id, _CONVERSATION.queued_at, [stretch], _sieve(team, None))


def _drafted(*is_unlisted: Condition) -> Lane:
    """Conversations with a draft to send, each at the place of its oldest."""
    has_a_prior = exists().where(
        _PRIOR_DRAFT.conversation_id == _DRAFT.conversation_id,
        _waits(_PRIOR_DRAFT),
        _PRIOR_DRAFT.id < _DRAFT.id,
    )
    sieve = [exists().where(_CONVERSATION.id == _DRAFT.conversation_id, *is_unlisted), ~has_a_prior]
    return Lane(_DRAFT.conversation_id, _DRAFT.created_at, [IS_WAITING], sieve)


def _waits(draft: Any) -> Condition:
    return unindexed(draft.fate) == Fate.WAITING


def _routed(priority: Priority, team: str | None, is_unlisted: Condition) -> Lane:
    """Conversations with an open ticket, each at the place of its most urgent one."""
    higher = [each for each in Priority if each.rank > priority.rank]
    has_a_prior = exists().where(
        _OTHER.conversation_id == _TICKET.conversation_id,
        unindexed(_OTHER.status) == "open",
        _OTHER.priority.in_(higher) | ((_OTHER.priority == priority) & (_OTHER.number < _TICKET.number)),
        *([unindexed(_OTHER.team) == team] if team else []),
    )
    stretch = and_(
        _TICKET.status == "open", _TICKET.priority == priority, _TICKET.conversation_id.is_not(None)
    )
    sieve = [exists().where(_CONVERSATION.id == _TICKET.conversation_id, is_unlisted), ~has_a_prior]
    return Lane(
        _TICKET.conversation_id,
        _TICKET.created_at,
        [stretch],
        [*([_TICKET.team == team] if team else []), *sieve],
    )


def _sieve(team: str | None, priority: Priority | None) -> list[Condition]:
    """A conversation's teams and priorities are those of its tickets."""
    asked = [
        unindexed(column) == value
        for column, value in ((_OTHER.team, team), (_OTHER.priority, priority))
        if value
    ]
    counts = (_OTHER.status != "resolved") | (_CONVERSATION.status == Status.RESOLVED)
    return [exists().where(_OTHER.conversation_id == _CONVERSATION.id, counts, *asked)] if asked else []


def rows(db: Connection, wiring: Wiring, ids: Sequence[str]) -> list[Row]:
    found = {each.id: each for each in conversations.where(db, _CONVERSATION.id.in_(ids))}
    unresolved = tickets.where(db, _TICKET.conversation_id.in_(ids) & (_TICKET.status != "resolved"))
    is_latest = (_EVENT.conversation_id == _CONVERSATION.id) & (_EVENT.seq == _CONVERSATION.asked_seq)
    opening = select(_CONVERSATION.id, func.substr(_EVENT.text, 1, 2 * _PREVIEW_CHARACTERS))
    said = {row[0]: row[1] for row in db.execute(opening.where(_CONVERSATION.id.in_(ids), is_latest))}
    drafted = set(
        db.scalars(select(_DRAFT.conversation_id).where(_DRAFT.conversation_id.in_(ids), _waits(_DRAFT)))
    )
    return [
        Row(
            **vars(item(found[key], [each for each in unresolved if each.conversation_id == key])),
            name=name_of(db, wiring, found[key].owner or found[key].verified_as),
            preview=shorten(_matter(found[key]) or said.get(key, ""), _PREVIEW_CHARACTERS),
            channel=found[key].channel,
            updated_at=found[key].updated_at,
            has_draft=key in drafted,
        )
        for key in ids
        if key in found
    ]


def _matter(conversation: Conversation) -> str | None:
    """To the assistant, the latest message is often only a yes or an address."""
    problems = State.load(conversation.state).case.problems
    return problems[-1] if problems and conversation.status is not Status.STAFF else None


def name_of(db: Connection, wiring: Wiring, customer_id: str | None) -> str | None:
    customer = wiring.customers.get(db, customer_id) if customer_id else None
    return customer.name or None if customer else None


def item(conversation: Conversation, unresolved: Sequence[Ticket]) -> Item:
    highest = tickets.highest_priority(unresolved)
    return Item(
        conversation=conversation.id,
        status=conversation.status,
        priority=highest if conversation.queue_rank is None else list(Priority)[conversation.queue_rank],
        tickets=tuple(unresolved),
        since=conversation.queued_at
        or min((each.created_at for each in unresolved), default=conversation.updated_at),
        assignee=conversation.assignee,
        customer=conversation.owner or conversation.verified_as,
        contact=conversation.contact,
        alert=conversation.alert,
    )
