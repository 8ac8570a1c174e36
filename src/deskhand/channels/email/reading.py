"""Reads a raw message into what the desk needs of it."""

import hashlib
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from email import policy
from email.message import Message, MIMEPart
from email.parser import BytesParser
from email.utils import getaddresses

from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from deskhand.channels.email.machines import Writer, is_attended, writer_of
from deskhand.language.text import printable, shorten

log = logging.getLogger(__name__)

_MOST_HEADER_BYTES = 200_000
_MOST_CHARACTERS = 200_000
_MOST_PARTS = 500
_MOST_REFERENCES = 50
_LONGEST_SUBJECT = 200
_LARGEST_LOGO = 15_000
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,400}>")
_ADDRESS = re.compile(r"[^\s@<>(),;:\"\\]{1,64}@[^\s@<>(),;:\"\\]{1,255}")
_PREFIXES = re.compile(r"^(?:\s*(?:re|fwd?|aw|wg|rv|tr|sv|réf)(?:\[\d+\])?\s*:)+\s*", re.I)
_AS_TEXT = MarkdownConverter(
    convert=["blockquote", "br", "p", "div", "li", "ul", "ol", "hr", "pre", "script", "style"],
    escape_asterisks=False,
    escape_underscores=False,
    wrap=True,
    wrap_width=None,
)


@dataclass(frozen=True)
class Incoming:
    id: str
    """The same if the message is delivered again."""

    sender: str | None
    """Who is answered. It is only a claim."""

    name: str
    """All of From, for telling the sender's name under their letter."""

    writer: Writer
    subject: str
    message_id: str | None

    references: Sequence[str]
    """The Message-IDs of its thread."""

    text: str | None = None
    """With its quotations. None if the body could not be read."""

    files: Sequence[tuple[str, bytes]] = ()


def read(raw: bytes, own_address: str, *, is_whole: bool = True) -> Incoming:
    # The older parser is the one that takes any header, however broken.
    headers = BytesParser().parsebytes(raw[:_MOST_HEADER_BYTES], headersonly=True)
    sender, own_ids = _sender(headers, own_address.lower()), _ids(headers, "Message-ID")
    message_id = own_ids[0] if own_ids else None
    found = Incoming(
        id=key_of(sender, message_id or hashlib.sha256(raw).hexdigest()),
        sender=sender,
        name=_as_text(headers, "From"),
        writer=Writer.RESPONDER
        if _is_our_own(message_id, sender, own_address)
        else writer_of(headers, sender),
        subject=shorten(_PREFIXES.sub("", _as_text(headers, "Subject")), _LONGEST_SUBJECT),
        message_id=message_id,
        references=[*_ids(headers, "References"), *_ids(headers, "In-Reply-To")][-_MOST_REFERENCES:],
    )
    if not is_whole or raw.lower().count(b"\ncontent-type:") > _MOST_PARTS:
        return found
    try:
        message = BytesParser(policy=policy.default).parsebytes(raw)
        body = message.get_body(("plain", "html"))
        files = list(_files(message, body))
        text = _text(body) or _text(message.get_body(("html",)))
    except Exception as error:
        # The parser has many ways to fail on a malformed message, and none may stop the mailbox.
        log.warning("An e-mail could not be read (%s).", type(error).__name__)
        return found
    returned = _returned_ids(raw) if found.writer is Writer.BOUNCE else []
    return replace(found, text=text, files=files, references=[*found.references, *returned])


def key_of(sender: str | None, message_id: str) -> str:
    """With the sender in it, nobody can pass a message off as a repeat of somebody else's."""
    return hashlib.sha256(f"{sender} {message_id}".encode(errors="replace")).hexdigest()


def _sender(headers: Message, own_address: str) -> str | None:
    """Reply-To counts only where From is no use, as when a site's contact form has sent the mail."""
    written, other = (_address(headers, name) for name in ("From", "Reply-To"))
    if written != own_address and (is_attended(written) or other is None):
        return written
    return None if other == own_address else other


def _address(headers: Message, name: str) -> str | None:
    found = [
        address.lower() for _, address in getaddresses([str(each) for each in headers.get_all(name, [])])
    ]
    return found[0] if len(found) == 1 and _ADDRESS.fullmatch(found[0]) and found[0].isprintable() else None


def _is_our_own(message_id: str | None, sender: str | None, own_address: str) -> bool:
    domain = re.escape(own_address.rpartition("@")[2])
    return sender is None and re.fullmatch(rf"<[0-9a-f]{{32}}@{domain}>", message_id or "") is not None


def _ids(headers: Message, name: str) -> list[str]:
    return _MESSAGE_ID.findall(str(headers.get(name, "")))


def _returned_ids(raw: bytes) -> list[str]:
    """A bounce may name the message that it returns only in its copy of the headers."""
    found = re.findall(rb"(?im)^message-id:\s*(<[!-~]{1,400}>)", raw)
    return [each.decode() for each in found[:_MOST_REFERENCES]]


def _as_text(headers: Message, wanted: str) -> str:
    written = next((value for name, value in headers.raw_items() if name.lower() == wanted.lower()), "")
    # Parsed as a subject is, which has no grammar to break.
    return printable(str(policy.default.header_fetch_parse("Subject", written[: _LONGEST_SUBJECT * 10])))


def _text(part: MIMEPart | None) -> str:
    if part is None:
        return ""
    # Scripts and forms send UTF-8 under either, and ASCII reads the same in it.
    if part.get_content_charset() in (None, "us-ascii"):
        part.set_param("charset", "utf-8")
    text = part.get_content()[:_MOST_CHARACTERS]
    if part.get_content_subtype() == "html":
        page = BeautifulSoup(f"<!doctype html>{text}", "lxml")
        for block in page.find_all(["tr", "td", "h1", "h2", "h3"]):
            block.name = "div"
        text = _AS_TEXT.convert_soup(page.body or page)
    return printable(text).replace("\xa0", " ").strip()


def _files(part: MIMEPart, body: MIMEPart | None) -> Iterator[tuple[str, bytes]]:
    if part.get_content_maintype() == "message":
        yield part.get_filename() or "message.eml", b"".join(map(bytes, part.iter_parts()))
    elif part.is_multipart():
        for inner in part.iter_parts():
            yield from _files(inner, body)
    elif part is not body and (part.get_filename() or part.get_content_maintype() != "text"):
        content = part.get_payload(decode=True)
        is_shown = "Content-ID" in part and not part.is_attachment()
        if isinstance(content, bytes) and not (is_shown and len(content) <= _LARGEST_LOGO):
            yield part.get_filename() or "", content
