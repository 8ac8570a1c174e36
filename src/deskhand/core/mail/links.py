"""The link by which a read-back is confirmed on e-mail. Having it proves the mailbox, as From does not."""

import hashlib
import re
import secrets
from datetime import timedelta

from sqlalchemy import Connection, select

from deskhand.core import actions
from deskhand.core.actions import Action
from deskhand.core.names import ActionStatus
from deskhand.core.wiring import Wiring
from deskhand.store.tables.mail import links

PATH = "/confirm"

# Mail filters wrap links in their own, so a token has to be recognisable without its address.
_TOKEN = re.compile(r"dl_[0-9a-f]{40}")


def make(db: Connection, wiring: Wiring, action_id: str) -> str:
    """Call it only when the mail is sent, so that the link is never stored."""
    token, now = f"dl_{secrets.token_hex(20)}", wiring.clock()
    db.execute(links.delete().where(links.c.expires_at <= now))
    link = {"digest": _digest(token), "action_id": action_id}
    db.execute(links.insert(), link | {"expires_at": now + life(wiring)})
    return f"{wiring.settings.web.url}{PATH}/{token}"


def life(wiring: Wiring) -> timedelta:
    return timedelta(hours=wiring.settings.mail.confirm_hours)


def awaiting(db: Connection, wiring: Wiring, token: str) -> Action | None:
    """The action that a link is for. Once that has had its answer, the link is spent."""
    live = links.c.digest == _digest(token), links.c.expires_at > wiring.clock()
    action_id = db.scalar(select(links.c.action_id).where(*live))
    action = actions.get(db, action_id) if action_id else None
    return action if action and action.status is ActionStatus.AWAITING_CUSTOMER else None


def without_tokens(text: str) -> str:
    return _TOKEN.sub("…", text)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
