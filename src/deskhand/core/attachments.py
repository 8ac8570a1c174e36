"""Files that customers send for staff. No brain and no tool is given them."""

import re
import uuid
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from deskhand.core.events import Part
from deskhand.core.identity.screening import without_secrets
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError, NotFound
from deskhand.language import Phrase
from deskhand.language.text import printable, shorten
from deskhand.store.tables.visitors import attachments

MOST_BYTES = 10_000_000
MOST_IN_A_CONVERSATION = 20

# A file is what its first bytes say, whatever its sender calls it. SVG is left out since it can hold script.
_KINDS: dict[str, tuple[bytes, tuple[str, ...]]] = {
    "image/jpeg": (rb"\xff\xd8\xff", (".jpg", ".jpeg")),
    "image/png": (rb"\x89PNG\r\n\x1a\n", (".png",)),
    "image/gif": (rb"GIF8[79]a", (".gif",)),
    "image/webp": (rb"RIFF.{4}WEBP", (".webp",)),
    "application/pdf": (rb"%PDF-", (".pdf",)),
}
MEDIA_TYPES = tuple(_KINDS)
# By e-mail, people send whatever they have. These are only ever downloaded, and none is a program.
_DOCUMENTS = (
    ".txt",
    ".log",
    ".csv",
    ".json",
    ".eml",
    ".docx",
    ".xlsx",
    ".pptx",
    ".odt",
    ".ods",
    ".heic",
    ".mp4",
    ".mov",
)
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Attachment:
    id: str
    name: str
    media_type: str
    content: bytes

    def as_part(self) -> Part:
        about = {"id": self.id, "name": self.name, "media_type": self.media_type, "size": len(self.content)}
        return {"type": "attachment", **about}


def add(
    db: Connection,
    wiring: Wiring,
    conversation_id: str,
    name: str,
    content: bytes,
    *,
    or_document: bool = False,
) -> Attachment:
    name = safe_name(name, wiring)
    media_type = next((kind for kind, (start, _) in _KINDS.items() if re.match(start, content, re.S)), None)
    if media_type:
        # It ends as its kind does, so that what staff save is opened as that and is never run.
        name += "" if name.lower().endswith(_KINDS[media_type][1]) else _KINDS[media_type][1][0]
    elif or_document and name.lower().endswith(_DOCUMENTS):
        media_type = "application/octet-stream"
    else:
        raise InputError(wiring.say(Phrase("attachment.wrong_kind")))
    kept = db.scalar(select(func.count()).where(attachments.c.conversation_id == conversation_id)) or 0
    if kept >= MOST_IN_A_CONVERSATION:
        raise InputError(wiring.say(Phrase("attachment.too_many", most=MOST_IN_A_CONVERSATION)))
    file = Attachment(uuid.uuid4().hex, name, media_type, content)
    db.execute(
        attachments.insert(), vars(file) | {"conversation_id": conversation_id, "created_at": wiring.clock()}
    )
    return file


def get(db: Connection, conversation_id: str, attachment_id: str) -> Attachment:
    column = attachments.c
    query = select(column.id, column.name, column.media_type, column.content)
    row = db.execute(
        query.where(column.id == attachment_id, column.conversation_id == conversation_id)
    ).first()
    if row is None:
        raise NotFound("There is no such file in this conversation.")
    return Attachment(*row)


def safe_name(given: str, wiring: Wiring) -> str:
    name = " ".join(printable(re.split(r"[/\\]", given)[-1]).split())
    return shorten(without_secrets(name, wiring), _LONGEST_NAME) or "file"
