"""Where staff have copied a customer's words into the desk's own files, so that erasure can follow them."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, select

from deskhand.edits import ARTICLES, EXAMPLES, Edits
from deskhand.knowledge.examples import with_examples
from deskhand.office.insight import answers
from deskhand.office.insight.gap_list import Gap
from deskhand.office.privacy.person import Person
from deskhand.store.tables.privacy import quotations


def note(db: Connection, conversation_id: str, place: str, path: str, text: str = "") -> None:
    """`path` is within one of the places of `Edits`. Without a text, the whole file is theirs."""
    db.execute(
        quotations.insert(), {"conversation_id": conversation_id, "place": place, "path": path, "text": text}
    )


def note_questions(db: Connection, gap: Gap, place: str, path: str, texts: Sequence[str]) -> None:
    """Staff tidy a question before they save it, and it is still its asker's."""
    askers = {question.text: question.conversation for question in gap.questions}
    for text in texts:
        for asked in get_close_matches(text, askers, n=1):
            note(db, askers[asked], place, path, text)


def of(db: Connection, person: Person) -> Sequence[Row[Any]]:
    theirs = quotations.c.conversation_id.in_(person.conversations) | quotations.c.whose.in_(person.names)
    return db.execute(select(quotations).where(theirs).order_by(quotations.c.id)).all()


def withdraw(db: Connection, edits: Edits, person: Person) -> set[str]:
    """Gives the places that have changed."""
    edits.catch_up(db)
    found = of(db, person)
    for each in found:
        if (folder := edits.places.get(each.place)) and (file := folder / each.path).is_file():
            edits.write(db, file, _without(file, each.place, each.text))
    db.execute(quotations.delete().where(quotations.c.id.in_([each.id for each in found])))
    return {each.place for each in found}


def _without(file: Path, place: str, text: str) -> bytes | None:
    if place == EXAMPLES:
        return with_examples(file, (), without=[text]).encode()
    if place == ARTICLES:
        return answers.without_question(file, text).encode()
    return None
