"""Tickets in Zendesk. All that we write is an internal note, so none of it is mailed, or read back."""

import html
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any, Literal
from urllib.parse import parse_qsl, urlencode

from deskhand.config import Priority
from deskhand.connectors.help_desk.protocol import (
    AgentReply,
    NewTicket,
    TicketChanges,
    TicketState,
    TicketUpdate,
)
from deskhand.connectors.zendesk import api
from deskhand.connectors.zendesk.api import Api, Comment, Ticket, User
from deskhand.core.results import Refused, Unavailable

TAG = "deskhand"

_STATUSES: dict[str, Literal["open", "pending", "resolved", "closed"]] = {
    "new": "open",
    "open": "open",
    "hold": "open",
    "pending": "pending",
    "solved": "resolved",
    "closed": "closed",
    "deleted": "closed",
}
# Zendesk refuses a start within the last minute, and our clock may be ahead of its own.
_LOOK_BACK_SECONDS = 600
_MOST_PAGES = 51  # A ticket holds 5,000 comments at most.


class Zendesk:
    def __init__(self, account: Api, groups: Mapping[str, int]) -> None:
        self._api, self._groups = account, groups

    def check(self) -> str:
        user = self._api.get(api.OneUser, "users/me").user
        if user.id is None:
            raise Refused("Zendesk does not know these credentials.")
        if user.role != "admin":
            raise Refused(f"{user.name} is no admin, and only an admin may ask which tickets have changed.")
        for team, group in self._groups.items():
            if self._api.call("GET", f"groups/{group}").status_code == 404:
                raise Refused(f"zendesk.groups.{team}: Zendesk has no group {group}.")
        self.changes(None)
        return f"signed in as {user.name}"

    def open(self, ticket: NewTicket) -> str:
        # Zendesk forgets an idempotency key after two hours. The key covers a call that is still on its way.
        for found in self._api.get(api.Tickets, "tickets", {"external_id": ticket.key}).tickets:
            if found.external_id == ticket.key:
                return str(found.id)
        fields = {
            "external_id": ticket.key,
            "subject": _without_placeholders(ticket.subject),
            "comment": _internal_note(ticket),
            "priority": _priority(ticket.priority),
            "tags": [TAG, *([f"{TAG}_" + re.sub(r"\W+", "_", ticket.team.lower())] if ticket.team else [])],
            "group_id": self._groups.get(ticket.team or ""),
            "via_followup_source_id": int(ticket.follows) if ticket.follows else None,
        }
        if (customer := ticket.customer) and customer.email:
            requester = {"name": customer.name or customer.email, "email": customer.email}
            try:
                return self._create(fields | {"requester": requester}, f"{ticket.key}-requester")
            except Refused:
                pass  # As for a suspended user. The ticket matters more, and its note names them.
        return self._create(fields, ticket.key)

    def update(self, ticket_id: str, update: TicketUpdate) -> None:
        found = self._find(ticket_id)
        if found is None or _STATUSES[found.status] == "closed":
            raise Refused(f"Ticket {ticket_id} is closed in Zendesk.")
        # An update takes no idempotency key, so the note itself carries ours.
        if any(update.key in comment.body for comment, _ in self._comments(ticket_id)):
            return
        # A new ticket stays new, or it would drop out of the views that agents take work from.
        status = None if (update.status, found.status) == ("open", "new") else update.status
        fields = {
            "comment": _internal_note(update),
            "status": "solved" if status == "resolved" else status,
            "priority": update.priority and _priority(update.priority),
            "safe_update": True,
            "updated_stamp": found.updated_at,
        }
        self._api.read(api.OneTicket, self._api.call("PUT", f"tickets/{ticket_id}", json=_as_ticket(fields)))

    def read(self, ticket_id: str) -> TicketState:
        # The status comes first, so that the reply which went with "solved" is never missed.
        found = self._find(ticket_id)
        if found is None:
            return TicketState("closed")
        replies = [
            AgentReply(str(comment.id), author.alias or author.name, _with_files(comment))
            for comment, author in self._comments(ticket_id)
            if comment.public and author and author.role in ("agent", "admin")
        ]
        return TicketState(_STATUSES[found.status], replies)

    def changes(self, cursor: str | None) -> TicketChanges:
        """Our cursor is the next call's query, since Zendesk gives none until something has changed."""
        query = cursor or urlencode({"start_time": int(time.time()) - _LOOK_BACK_SECONDS})
        page = self._api.get(api.Export, "incremental/tickets/cursor", dict(parse_qsl(query)))
        following = urlencode({"cursor": page.after_cursor}) if page.after_cursor else query
        return TicketChanges([str(each.id) for each in page.tickets], following, not page.end_of_stream)

    def _create(self, fields: dict[str, Any], key: str) -> str:
        answer = self._api.call("POST", "tickets", {"Idempotency-Key": key}, json=_as_ticket(fields))
        return str(self._api.read(api.OneTicket, answer).ticket.id)

    def _find(self, ticket_id: str) -> Ticket | None:
        answer = self._api.call("GET", f"tickets/{ticket_id}")
        # A lapsed account or a proxy answers 404 too, and must not resolve every ticket.
        if answer.status_code == 404 and api.error_code(answer) == "RecordNotFound":
            return None
        return self._api.read(api.OneTicket, answer).ticket

    def _comments(self, ticket_id: str) -> Iterator[tuple[Comment, User | None]]:
        query = {"include": "users", "page[size]": "100"}
        for _ in range(_MOST_PAGES):
            page = self._api.get(api.Comments, f"tickets/{ticket_id}/comments", query)
            authors = {user.id: user for user in page.users}
            yield from ((comment, authors.get(comment.author_id)) for comment in page.comments)
            if not page.meta.has_more:
                return
            query["page[after]"] = page.meta.after_cursor or ""
        raise Unavailable(f"Zendesk's pages of comments on ticket {ticket_id} have no end.")


def _as_ticket(fields: dict[str, Any]) -> dict[str, Any]:
    return {"ticket": {name: value for name, value in fields.items() if value is not None}}


def _priority(priority: Priority) -> str:
    return "normal" if priority is Priority.MEDIUM else priority.value


def _internal_note(content: NewTicket | TicketUpdate) -> dict[str, Any]:
    """As HTML, since a plain body is read as Markdown. Quoting stops a customer from writing our lines."""
    said = (
        f"<p><b>{_text(who)}</b></p><blockquote>{_text(what)}</blockquote>"
        for who, what in content.transcript
    )
    body = f"<p>{_text(content.note)}</p>{''.join(said)}<p><code>{content.key}</code></p>"
    return {"html_body": body, "public": False}


def _text(plain: str) -> str:
    return html.escape(_without_placeholders(plain), quote=False).replace("\n", "<br>")


def _without_placeholders(text: str) -> str:
    """Zendesk fills in {{ticket.requester.phone}} and the like in what an agent writes, and we are one."""
    return re.sub(r"\{(?=[{%])", "{ ", text)


def _with_files(comment: Comment) -> str:
    return "\n".join(
        [comment.body, *(f"{each.file_name}: {each.content_url}" for each in comment.attachments)]
    )
