"""A customer's message on its way in."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from deskhand.core.customers import Caller
from deskhand.core.events import Part
from deskhand.core.identity.proof import Proof
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError, UnusableMessage
from deskhand.language import Phrase
from deskhand.language.text import printable

_ID = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff][^\x00-\x1f\x7f-\x9f\ud800-\udfff]{0,199}")


@dataclass(frozen=True)
class Message:
    text: str
    conversation: str
    caller: Caller | None = None
    key: str | None = None
    channel: str = "chat"

    proof: Proof | None = None
    """What came of the PIN or code that was in the text."""

    had_spare_secret: bool = False
    """A secret that was no proof has been taken out of the text."""

    marks: Sequence[Part] = ()
    """What the guards found."""

    extras: Sequence[Part] = ()
    """What came with the text: a file, or the button that was pressed."""

    language: str | None = None
    """The language to begin in, until the customer's words show another."""

    memory: Mapping[str, Any] = field(default_factory=dict)
    """What tools know from the start, such as the table whose code was scanned."""

    sender: str | None = None
    """The address that an e-mail came from."""

    leave_to_staff: str | None = None
    """Why the assistant must not answer it, for staff to read."""

    @property
    def parts(self) -> list[Part]:
        proof = (
            [{"type": "proof", "way": self.proof.way, "verdict": self.proof.verdict}] if self.proof else []
        )
        return [*proof, *([{"type": "lifted"}] if self.had_spare_secret else []), *self.marks, *self.extras]


def check_names(message: Message) -> None:
    if not all(_ID.fullmatch(name) for name in (message.conversation, message.key or "key")):
        raise InputError("A conversation's id and a delivery key must be 1 to 200 printable characters.")


def checked_text(text: str, wiring: Wiring) -> str:
    limit, number = wiring.settings.limits.message_characters, wiring.language.phrasebook.number
    if len(text) > limit:
        raise UnusableMessage(
            wiring.say(Phrase("chat.too_long", length=number(len(text)), limit=number(limit)))
        )
    if not (text := printable(text).strip()):
        raise UnusableMessage(wiring.say(Phrase("chat.empty")))
    # Some keyboards send a letter and its accent apart.
    return unicodedata.normalize("NFC", text)
