"""Writing, pressing a button, reading back, and rating."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, StrictBool

from deskhand.core import conversations, ratings, spoken
from deskhand.core.events import Part
from deskhand.core.mail import replies
from deskhand.core.names import Outcome
from deskhand.core.records import Turn
from deskhand.core.wiring import Wiring
from deskhand.desk import Desk
from deskhand.language import Phrase
from deskhand.web.api.customer import view
from deskhand.web.api.customer.access import Key, TheVisit
from deskhand.web.api.customer.view import Source, Transcript
from deskhand.web.api.customer.visits import Visit
from deskhand.web.site import TheDesk

router = APIRouter()

HIGHEST_SEQ = 2**31 - 1
After = Annotated[int, Query(ge=0, le=HIGHEST_SEQ, description="Only messages with a higher `seq`.")]


class Written(BaseModel):
    text: str


class Confirmation(BaseModel):
    action: str = Field(pattern=r"^[0-9a-f]{32}$", description="From the message's `confirm` part.")
    yes: StrictBool


class Seen(BaseModel):
    seq: int = Field(ge=0, le=HIGHEST_SEQ, strict=True)


class Rating(BaseModel):
    rating: int = Field(ge=1, le=5, strict=True)
    comment: str = ""


class Answer(BaseModel):
    reply: str = Field(description="Markdown. Empty if the reply is to come from staff.")
    outcome: Outcome
    sources: list[Source]

    @classmethod
    def of(cls, turn: Turn) -> "Answer":
        sources = [Source(**vars(each)) for each in turn.sources]
        return cls(reply=turn.reply, outcome=turn.outcome, sources=sources)


@router.post("/messages")
async def send_message(desk: TheDesk, visit: TheVisit, written: Written, key: Key = None) -> Answer:
    return Answer.of(await desk.engine.answer(visit.message(written.text, key)))


@router.get("/messages")
async def read_messages(desk: TheDesk, visit: TheVisit, after: After = 0) -> Transcript:
    return await desk.wiring.database.read(lambda db: view.transcript(db, desk.wiring, visit, after))


@router.post("/seen", status_code=204)
async def mark_seen(desk: TheDesk, visit: TheVisit, given: Seen) -> None:
    """The customer has seen the messages up to `seq`. Staff's replies that stay unseen are e-mailed."""
    await desk.wiring.database.jot(
        lambda db: replies.mark_seen(db, visit.conversation, given.seq), visit.conversation
    )


@router.post("/confirmations")
async def confirm(desk: TheDesk, visit: TheVisit, given: Confirmation) -> Answer:
    """Answers one read-back, once. If that is no longer waiting, the status is 409 and nothing is done."""
    word = "yes" if given.yes else "no"
    button = {"type": "button", "action": given.action}
    return await gesture(desk, visit, f"button.{word}", f"{word} to {given.action}", button)


@router.post("/person")
async def ask_for_a_person(desk: TheDesk, visit: TheVisit, key: Key = None) -> Answer:
    return await gesture(desk, visit, "button.person", key, {"type": "person"})


@router.post("/rating", status_code=204)
async def rate(desk: TheDesk, visit: TheVisit, given: Rating) -> None:
    await ratings.rate(await speaking(desk, visit), visit.conversation, given.rating, given.comment)


async def gesture(desk: Desk, visit: Visit, phrase: str, key: str | None, part: Part) -> Answer:
    """It enters the log with words, for staff and models who read the conversation later."""
    text = (await speaking(desk, visit)).say(Phrase(phrase))
    return Answer.of(await desk.engine.answer(visit.message(text, key, part)))


async def speaking(desk: Desk, visit: Visit) -> Wiring:
    found = await desk.wiring.database.read(lambda db: conversations.find(db, visit.conversation))
    return desk.wiring.speaking(spoken.code_of(found) or visit.language)
