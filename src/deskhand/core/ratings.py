"""The stars that a customer gives at the end of a conversation."""

from datetime import datetime

from sqlalchemy import Connection

from deskhand.core import conversations
from deskhand.core.guarding import Place
from deskhand.core.identity.screening import without_secrets
from deskhand.core.message import checked_text
from deskhand.core.news import News, Services, publish
from deskhand.core.wiring import Wiring
from deskhand.errors import Conflict
from deskhand.store.conversations import keep
from deskhand.store.schema import feedback


async def rate(wiring: Wiring, conversation_id: str, rating: int, comment: str) -> None:
    """A conversation counts once in the average, so a new rating replaces the last. Comments all stay."""
    if comment := comment.strip():
        comment = without_secrets(checked_text(comment, wiring), wiring)
        comment = (await wiring.guards.check(comment, Place.MESSAGES)).text

    def write(db: Connection) -> None:
        found = conversations.find(db, conversation_id)
        if found is None:
            raise Conflict("There is nothing to rate before the first message.")
        earlier = feedback.c.conversation_id == conversation_id
        db.execute(feedback.delete().where(earlier, feedback.c.text.in_(["", comment])))
        db.execute(feedback.update().where(earlier), {"rating": None})
        add(
            db,
            wiring.services,
            conversation_id,
            found.owner or found.verified_as,
            rating,
            comment,
            wiring.clock(),
        )

    await wiring.database.write(write)


def add(
    db: Connection,
    services: Services,
    conversation_id: str,
    customer_id: str | None,
    rating: int | None,
    comment: str,
    now: datetime,
) -> None:
    keep(db, conversation_id)
    who = {"conversation_id": conversation_id, "customer_id": customer_id}
    row = who | {"rating": rating, "text": comment, "created_at": now}
    key = db.scalar(feedback.insert().returning(feedback.c.id), row)
    publish(db, services, News("feedback.received", str(key), now))
