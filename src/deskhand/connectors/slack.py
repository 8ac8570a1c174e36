"""Tells staff in Slack, or in whatever takes the same messages, that somebody is waiting for them."""

import html
import json
import re
from functools import partial
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection

from deskhand.config import Settings
from deskhand.config.addresses import PrivateAddress
from deskhand.connectors.connector import Connector, Secrets, secret
from deskhand.connectors.posting import Receiver
from deskhand.core import actions, conversations, handoff, jobs, tickets
from deskhand.core.names import ActionStatus, Status
from deskhand.core.news import News
from deskhand.core.results import Refused, Unavailable
from deskhand.core.wiring import Wiring
from deskhand.errors import SetupError
from deskhand.language import Phrase
from deskhand.language.text import shorten

JOB = "slack"

_LONGEST_QUOTED = 500
# Where a mention, a channel, a Markdown link, a URL or a domain could be read into plain text.
_JOINTS = re.compile(r"(?<=[@#~\]:])(?=\S)|(?<=[.。])(?=[^\W\d])")


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    assert settings.slack
    variable = settings.slack.url_env
    try:
        url = TypeAdapter(PrivateAddress).validate_python(secret(secrets, variable, "Slack's webhook URL"))
    except ValidationError:
        raise SetupError(f"{variable} must be an address that starts with https://.") from None
    receiver = Receiver("Slack", url, settings.limits.tool_seconds)
    handlers = {JOB: partial(_tell, receiver, variable)}
    return [Connector("slack", partial(_check, receiver), handlers=handlers, listener=_hear)]


def _hear(db: Connection, news: News) -> None:
    if news.kind in _WORDINGS:
        jobs.add(db, JOB, f"{news.kind}:{news.record}", news.at)


async def _tell(receiver: Receiver, variable: str, wiring: Wiring, job: str) -> None:
    kind, _, record = job.partition(":")
    text = await wiring.database.read(lambda db: _WORDINGS[kind](db, wiring, record))
    if text is None:
        return  # Nobody is waiting any more.
    status = await receiver.post(json.dumps({"text": text, "unfurl_links": False}))
    if status == 400:
        raise Refused("Slack answered 400, so it could not read the message.")
    if not 200 <= status < 300:
        raise Unavailable(f"Slack answered {status}. Check the URL in {variable}, and its channel.")


async def _check(receiver: Receiver, wiring: Wiring) -> str:
    await receiver.knock()
    links = "" if wiring.settings.web.url else "; set web.url for links to the console"
    return f"its server takes connections; nothing was sent{links}"


def _queued(db: Connection, wiring: Wiring, key: str) -> str | None:
    conversation = conversations.get(db, key)
    ticket = tickets.find(db, conversation.ticket_id)
    if conversation.status is not Status.QUEUED or ticket is None:
        return None
    team, priority = handoff.team_name(ticket, wiring.language), Phrase(f"staff_priority.{ticket.priority}")
    headline = Phrase("slack.queued", ticket=ticket.id, team=team, priority=priority)
    return _message(wiring, headline, ticket.summary, f"inbox/{quote(key, safe='')}")


def _approval(db: Connection, wiring: Wiring, key: str) -> str | None:
    action = actions.get(db, key)
    if action.status is not ActionStatus.AWAITING_STAFF:
        return None
    headline = Phrase("note.approval", id=action.short_id, why=action.why_approval)
    return _message(wiring, headline, action.read_back, "approvals")


def _message(wiring: Wiring, headline: Phrase, details: str, page: str) -> str:
    home = wiring.settings.web.url
    lines = [_inert(wiring.note(headline)), f"> {_inert(details)}"]
    return "\n".join([*lines, f"{home}/staff/{page}"] if home else lines)


def _inert(text: str) -> str:
    """Mattermost links and mentions whatever a message's options say, so the text itself is broken up."""
    return html.escape(_JOINTS.sub("\N{ZERO WIDTH SPACE}", shorten(text, _LONGEST_QUOTED)), quote=False)


_WORDINGS = {"conversation.escalated": _queued, "approval.requested": _approval}
