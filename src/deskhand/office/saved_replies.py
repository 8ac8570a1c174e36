"""Answers that the team writes often. They are shared by all of it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from deskhand.core.message import checked_text
from deskhand.errors import InputError, NotFound
from deskhand.language.text import fold, printable
from deskhand.office.staff import Staff
from deskhand.store.tables.inbox import saved_replies

LONGEST_TITLE = 80
_MOST = 200


@dataclass(frozen=True)
class SavedReply:
    id: int
    title: str
    text: str


class SavedReplies(Staff):
    async def all(self) -> list[SavedReply]:
        """In the order of their titles."""
        return await self._wiring.database.read(_all)

    async def save(self, title: str, text: str, *, replacing: int | None = None) -> SavedReply:
        """Adds one, or changes the one whose id is `replacing`."""
        title = " ".join(printable(title).split())
        if not 0 < len(title) <= LONGEST_TITLE or not text.strip():
            raise InputError(f"A saved reply needs a text, and a title of 1 to {LONGEST_TITLE} characters.")
        row = {"title": title, "text": checked_text(text, self._wiring)}

        def work(db: Connection) -> SavedReply:
            others = [each for each in _all(db) if each.id != replacing]
            if any(fold(each.title) == fold(title) for each in others):
                raise InputError(f"There is already a saved reply called '{title}'.")
            if replacing is not None:
                db.execute(saved_replies.update().where(saved_replies.c.id == _known(db, replacing)), row)
                return SavedReply(replacing, **row)
            if len(others) >= _MOST:
                raise InputError(f"A desk can have {_MOST} saved replies. Delete one first.")
            added = db.execute(saved_replies.insert().returning(saved_replies.c.id), row)
            return SavedReply(added.scalar_one(), **row)

        return await self._wiring.database.write(work)

    async def delete(self, reply: int) -> None:
        await self._wiring.database.write(
            lambda db: db.execute(saved_replies.delete().where(saved_replies.c.id == _known(db, reply)))
        )


def _all(db: Connection) -> list[SavedReply]:
    return sorted(
        (SavedReply(*row) for row in db.execute(select(saved_replies))), key=lambda each: fold(each.title)
    )


def _known(db: Connection, reply: int) -> int:
    if reply not in db.scalars(select(saved_replies.c.id)).all():
        raise NotFound("There is no such saved reply. A colleague may have deleted it.")
    return reply
