"""Takes the earlier messages out of a reply.

A mail program writes in its own language, whatever the customer's, so shapes count for more than words here.
"""

import re
from collections.abc import Sequence

_FROM = "from|de|von|da|van|från|fra|od|от"
_SENT = "sent|date|envoyé|enviad[oa](?: e[lm])?|fecha|gesendet|datum|inviato|data|verzonden|отправлено|дата"
_HEADER = r"[\s*]*(?:{})[\s*]*:"
_FROM_LINE, _SENT_LINE = (re.compile(_HEADER.format(names), re.I) for names in (_FROM, _SENT))
_ANY_HEADER = re.compile(_HEADER.format(r"\w[\w -]{0,14}"))
_RULE = re.compile(r"\s*(?:[-_]{3,}|-{2,}[\w '’]{5,40}-{2,})\s*")
_WHEN = re.compile(r"\b\d{1,2}[:h]\d\d\b|\b(?:19|20)\d\d\b")
_WROTE = re.compile(r"(?:wrote|escribió|a écrit|schrieb.*|ha scritto|escreveu|schreef.*)\s*:$", re.I)
_ADDRESS = re.compile(r"\w@\w")
_HEADER_LINES = 6
_ATTRIBUTION_LINES = 3


def without_quotes(text: str) -> str:
    """What the sender wrote: above the quotation, below it or between its parts."""
    lines = text.splitlines()
    kept: list[str] = []
    for at, line in enumerate(lines):
        if _opens_headers(lines[at : at + _HEADER_LINES]):
            _drop_rule(kept)
            break
        if not _is_quoted(line):
            kept.append(line)
        if _is_quoted(line) or not (start := _attribution(kept)):
            continue
        if _is_quoted(next((each for each in lines[at + 1 : at + 8] if each.strip()), "")):
            del kept[-start:]
        elif (
            _WROTE.search(line.strip())
            and _WHEN.search(kept[-start])
            and _ADDRESS.search("".join(kept[-start:]))
        ):
            # Nothing marks where this quotation ends.
            del kept[-start:]
            break
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(kept)).strip()


def _is_quoted(line: str) -> bool:
    """ ">5 days late" is no quotation."""
    return re.match(r"\s*>(?![\d$€£=])", line) is not None


def _opens_headers(lines: Sequence[str]) -> bool:
    """Outlook's way. A contact form has "From:" too, but no date."""
    if not (_FROM_LINE.match(lines[0]) or _SENT_LINE.match(lines[0])):
        return False
    has_date = any(_SENT_LINE.match(line) and _WHEN.search(line) for line in lines)
    headers = sum(bool(_ANY_HEADER.match(line)) for line in lines)
    return has_date and any(map(_FROM_LINE.match, lines)) and headers >= 3


def _attribution(lines: Sequence[str]) -> int:
    """How many of the last lines say who wrote and when, as in "On 3 May, Ann wrote:"."""
    last = lines[-1].strip()
    if not last.endswith(":"):
        return 0
    for count in range(1, min(_ATTRIBUTION_LINES, len(lines)) + 1):
        if not lines[-count].strip():
            break
        if _WHEN.search(lines[-count]) and (count == 1 or _ADDRESS.search("".join(lines[-count:]))):
            return count
    return int(bool(_WROTE.search(last) or _ADDRESS.search(last)))


def _drop_rule(lines: list[str]) -> None:
    while lines and (not lines[-1].strip() or _RULE.fullmatch(lines[-1])):
        lines.pop()
