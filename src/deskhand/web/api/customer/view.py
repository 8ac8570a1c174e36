"""What a customer is shown of a conversation. A part of an event gets through only by being named here."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter
from sqlalchemy import Connection

from deskhand.core import conversations, customers, events
from deskhand.core.conversations import Conversation
from deskhand.core.events import Event
from deskhand.core.names import Author, Status
from deskhand.core.wiring import Wiring
from deskhand.web.api.customer import layout
from deskhand.web.api.customer.visits import Visit, given_key


class Source(BaseModel):
    path: str
    title: str
    url: str | None


class Sources(BaseModel):
    type: Literal["sources"]
    sources: list[Source]


class Card(BaseModel):
    type: Literal["card"]
    title: str
    status: str
    rows: list[tuple[str, str]]
    total: tuple[str, str] | None


class Choices(BaseModel):
    """Answers to offer as buttons. Send the one pressed as a message."""

    type: Literal["choices"]
    choices: list[str]


class Confirm(BaseModel):
    """The message ends with a read-back. Answer it at `confirmations`."""

    type: Literal["confirm"]
    action: str


class Secret(BaseModel):
    """A PIN or a code is asked for. Mask it as it is typed, and send it as a message."""

    type: Literal["secret"]
    with_name: bool


class Attachment(BaseModel):
    type: Literal["attachment"]
    id: str
    name: str
    media_type: str
    size: int


Part = Annotated[Sources | Card | Choices | Confirm | Secret | Attachment, Field(discriminator="type")]

_PARTS = TypeAdapter(list[Part])
_SHOWN = frozenset({"sources", "card", "choices", "confirm", "secret", "attachment"})


class Message(BaseModel):
    seq: int = Field(description="Its place in the conversation. It rises, with gaps.")
    author: Author
    name: str | None = Field(description="Which member of staff wrote it.")
    text: str = Field(description="Markdown if the assistant wrote it, and otherwise plain.")
    html: str = Field(description="The same with its cards and sources, safe to put in a page.")
    parts: list[Part]
    key: str | None = Field(description="The `Idempotency-Key` that the customer sent it with.")
    created_at: datetime


class Standing(BaseModel):
    status: Status = Status.BOT
    working: bool = Field(False, description="The assistant is writing a reply.")

    @classmethod
    def of(cls, conversation: Conversation | None) -> "Standing":
        if conversation is None:
            return cls(working=False)
        return cls(status=conversation.status, working=conversation.answered_seq < conversation.asked_seq)


class Transcript(Standing):
    messages: list[Message]


def transcript(db: Connection, wiring: Wiring, visit: Visit, after: int) -> Transcript:
    # Read first, so that the reply is always there by the time that the work is said to be over.
    found = conversations.find(db, visit.conversation)
    if found:
        conversations.check_owner(found, customers.identify(db, wiring.customers, visit.caller))
    log = events.public(db, visit.conversation, after) if found else []
    return Transcript(**dict(Standing.of(found)), messages=list(map(_message, log)))


def parts_of(event: Event) -> list[Part]:
    return _PARTS.validate_python([part for part in event.parts if part["type"] in _SHOWN])


def _message(event: Event) -> Message:
    return Message(
        seq=event.seq,
        author=event.author,
        name=event.author_name,
        text=event.text,
        html=layout.as_html(event),
        parts=parts_of(event),
        key=given_key(event.delivery_key),
        created_at=event.created_at,
    )
