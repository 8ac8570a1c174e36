"""The jobs that keep tickets in step with a help desk's. They share one lane, and so one rate limit.

`send` tells it what is new on a ticket, and `fetch` reads one back. A `round` asks what has changed there,
sees what has changed here, and queues the other two. It repeats while any ticket can still change.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from deskhand.connectors.connector import Connector
from deskhand.connectors.help_desk import incoming, links, outgoing
from deskhand.connectors.help_desk.links import Link
from deskhand.connectors.help_desk.outgoing import Parcel
from deskhand.connectors.help_desk.protocol import HelpDesk, TicketChanges, TicketState
from deskhand.core import conversations, jobs, notices, tickets
from deskhand.core.invoke import invoke
from deskhand.core.news import News
from deskhand.core.results import Refused, Unavailable
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.store import schema
from deskhand.store.tables.outside import mirrored

JOB = "help_desk"

_ROUND = "round"
# Zendesk takes 30 updates of one ticket in ten minutes, so a customer's messages go once a round.
_BETWEEN_ROUNDS = timedelta(seconds=25)
_BETWEEN_PAGES = timedelta(seconds=10)


def own_help_desk(help_desk: HelpDesk) -> Connector:
    mirror = Mirror(help_desk, "Help desk", "own")
    return Connector("help desk", mirror.check, handlers={JOB: mirror.work}, listener=mirror.hear)


class Mirror:
    def __init__(self, help_desk: HelpDesk, name: str, account: str) -> None:
        self._help_desk, self._name, self._account = help_desk, name, account

    async def check(self, wiring: Wiring) -> str:
        await self.call(wiring, self._help_desk.changes, None)
        return "it answers"

    def hear(self, db: Connection, news: News) -> None:
        if news.kind == "conversation.escalated":
            # Its ticket may be from before the help desk was connected.
            key = conversations.get(db, news.record).ticket_id or ""
        elif news.kind.startswith("ticket."):
            key = news.record
        else:
            return
        link = links.find(db, self._account, key)
        if link is None and news.kind in ("ticket.created", "conversation.escalated"):
            link = self._link(db, key)
        if link is None:
            return
        if news.kind == "ticket.added_to_from_elsewhere":
            link.additions.append(tickets.notes(db, key)[-1])
            links.save(db, link)
        _queue(db, f"send:{key}", news.at)
        _queue(db, _ROUND, news.at)

    async def work(self, wiring: Wiring, job: str) -> None:
        step, _, key = job.partition(":")
        if step == _ROUND:
            await self._make_round(wiring)
        elif await wiring.database.read(lambda db: links.find(db, self._account, key)):
            await (self._send if step == "send" else self._fetch)(wiring, key)

    async def call(self, wiring: Wiring, method: Callable[..., Any], *arguments: object) -> Any:
        seconds = wiring.settings.limits.tool_seconds
        try:
            return await invoke(partial(method, *arguments), seconds)
        except TimeoutError:
            raise Unavailable(f"{self._name} did not answer within {seconds:g} seconds.") from None

    def _link(self, db: Connection, key: str) -> Link:
        ticket = tickets.get(db, key)
        conversation = conversations.get(db, ticket.conversation_id or "")
        earlier = links.where(db, self._account, schema.tickets.c.conversation_id == conversation.id)
        link = Link(
            account=self._account,
            ticket_id=key,
            follows=next((each.remote_id for each in reversed(earlier) if each.status == "resolved"), None),
            priority=ticket.priority,
            sent_seq=max(0, conversation.last_seq + 1 - outgoing.MOST_EVENTS),
        )
        links.add(db, link)
        return link

    async def _send(self, wiring: Wiring, key: str) -> None:
        def pack(db: Connection) -> tuple[bool, Parcel | None, str | None]:
            link = links.get(db, self._account, key)
            return link.parcel is not None, outgoing.pack(db, wiring, link), link.remote_id

        is_retry, parcel, known_id = await wiring.database.write(pack)
        if parcel is None:
            return
        remote_id = await self._deliver(wiring, key, parcel, known_id)

        def settle(db: Connection) -> None:
            outgoing.settle(db, links.get(db, self._account, key), parcel, remote_id)
            _queue(db, _ROUND, wiring.clock())
            if is_retry:
                # It may have arrived long ago, and been answered while we could not tell.
                _queue(db, f"fetch:{key}", wiring.clock())

        await wiring.database.write(settle)

    async def _deliver(self, wiring: Wiring, key: str, parcel: Parcel, remote_id: str | None) -> str:
        try:
            if remote_id is None:
                return str(await self.call(wiring, self._help_desk.open, parcel.content))
            await self.call(wiring, self._help_desk.update, remote_id, parcel.content)
        except Refused as refusal:
            if await self._fetch(wiring, key) == "closed":
                raise jobs.Later(timedelta()) from None  # What was refused goes into a follow-up.
            await wiring.database.write(partial(self._alert, wiring=wiring, key=key, refusal=refusal))
            raise
        return remote_id

    async def _fetch(self, wiring: Wiring, key: str) -> str | None:
        """Gives the status that it found."""
        remote_id = (await wiring.database.read(lambda db: links.get(db, self._account, key))).remote_id
        if remote_id is None:
            return None
        state: TicketState = await self.call(wiring, self._help_desk.read, remote_id)

        def apply(db: Connection) -> None:
            link = links.get(db, self._account, key)
            if link.remote_id == remote_id:
                incoming.apply(db, wiring, self._name, link, state)
            if link.is_closed and tickets.get(db, key).status != "resolved":
                _queue(db, f"send:{key}", wiring.clock())

        await wiring.database.write(apply)
        return state.status

    async def _make_round(self, wiring: Wiring) -> None:
        def look_here(db: Connection) -> str | None:
            for link in links.behind(db, self._account):
                _queue(db, f"send:{link.ticket_id}", wiring.clock())
            return links.cursor(db, self._account)

        cursor = await wiring.database.write(look_here)
        try:
            changes: TicketChanges = await self.call(wiring, self._help_desk.changes, cursor)
        except Refused as refusal:
            # Rounds never give up. The cursor may be what is wrong, and without one every ticket is read.
            await wiring.database.write(lambda db: links.set_cursor(db, self._account, None))
            raise Unavailable(refusal.say) from None
        follow = partial(self._follow, changes=changes, is_first=cursor is None, now=wiring.clock())
        if await wiring.database.write(follow):
            raise jobs.Later(_BETWEEN_PAGES if changes.has_more else _BETWEEN_ROUNDS)

    def _follow(self, db: Connection, changes: TicketChanges, is_first: bool, now: datetime) -> bool:
        """False once no ticket is left to watch."""
        changed = set(map(str, changes.ids))
        which = mirrored.c.remote_id.is_not(None) if is_first else mirrored.c.remote_id.in_(changed)
        for link in links.where(db, self._account, ~mirrored.c.is_closed, which):
            _queue(db, f"fetch:{link.ticket_id}", now)
        is_needed = links.is_any_alive(db, self._account)
        links.set_cursor(db, self._account, changes.cursor if is_needed else None)
        if not is_needed:
            # Here and not afterwards, or a ticket that is opened in between would count on this round.
            db.execute(schema.jobs.delete().where(*_named(_ROUND)))
        return is_needed

    def _alert(self, db: Connection, wiring: Wiring, key: str, refusal: Refused) -> None:
        note = wiring.note(Phrase("help_desk.refused", ticket=key, name=self._name), refusal.say)
        notices.alert_staff(db, tickets.get(db, key).conversation_id or "", note, wiring.clock())


def _queue(db: Connection, job: str, now: datetime) -> None:
    """Once. But a fetch that has begun may have missed the change, and a second one does no harm."""
    same = select(schema.jobs.c.id).where(*_named(job))
    if job.startswith("fetch:"):
        same = same.where(schema.jobs.c.lease.is_(None), schema.jobs.c.due_at.is_not(None))
    if db.scalar(same.limit(1)) is None:
        jobs.add(db, JOB, job, now)


def _named(job: str) -> tuple[Any, ...]:
    return schema.jobs.c.kind == JOB, schema.jobs.c.record_id == job
