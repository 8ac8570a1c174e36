"""Tells mail that a person wrote from mail that must get no automatic reply (RFC 3834, section 2)."""

import re
from email.message import Message
from enum import Enum, auto

_UNATTENDED = re.compile(
    r"(?:.*[-_.+])?(?:no|do[-_.]?not)[-_.]?reply(?:[-_.+].*)?|owner-.*|.*-request|bounces?(?:[-+].*)?"
)
_DAEMON = re.compile(r"mailer-daemon|postmaster")
_AWAY = re.compile(r"(?:out of (?:the )?office|auto(?:matic)?[- ]?reply|r[eé]\w+ autom[aá]ti\w+) ?:")
_RESPONDERS = ("X-Autoreply", "X-Autorespond")
_LISTS = ("List-Id", "List-Unsubscribe", "List-Post")


class Writer(Enum):
    PERSON = auto()

    UNSURE = auto()
    """A list or a program sent it, but a person may be behind it, as when a group forwards its mail."""

    RESPONDER = auto()
    BOUNCE = auto()


def writer_of(message: Message, sender: str | None) -> Writer:
    def header(name: str, default: str = "") -> str:
        return re.split(r"[;(]", str(message.get(name, default)))[0].strip().lower()

    mailbox = (sender or "").rpartition("@")[0]
    is_report = message.get_content_type() == "multipart/report"
    if _DAEMON.fullmatch(mailbox) or (is_report and message.get_param("report-type") == "delivery-status"):
        return Writer.BOUNCE
    is_marked = header("Auto-Submitted") == "auto-replied" or header("Precedence") == "auto_reply"
    if is_report or is_marked or header("Return-Path") == "<>" or any(map(header, _RESPONDERS)):
        return Writer.RESPONDER
    is_bulk = header("Precedence") in ("bulk", "junk", "list") or any(map(header, _LISTS))
    is_suppressed = re.search(r"all|autoreply", header("X-Auto-Response-Suppress"))
    is_automatic = header("Auto-Submitted", "no") != "no" or _AWAY.match(header("Subject"))
    if is_automatic or is_bulk or is_suppressed or not is_attended(sender):
        return Writer.UNSURE
    return Writer.PERSON


def is_attended(address: str | None) -> bool:
    return address is not None and not _UNATTENDED.fullmatch(address.rpartition("@")[0])
