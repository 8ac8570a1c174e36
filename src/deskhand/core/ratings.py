"""The stars that a customer gives at the end of a conversation."""

from sqlalchemy import Connection

from deskhand.core import conversations
from deskhand.core.guarding import Place
from deskhand.core.identity.screening import without_secrets
from deskhand.core.message import checked_text
from deskhand.core.wiring import Wiring
from deskhand.errors import Conflict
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
        who = {"conversation_id": conversation_id, "customer_id": found.owner or found.verified_as}
        db.execute(feedback.insert(), who | {"rating": rating, "text": comment, "created_at": wiring.clock()})

    await wiring.database.write(write)
