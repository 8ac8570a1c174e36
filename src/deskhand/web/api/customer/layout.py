"""Lays out a message as HTML, with each card and the sources in place of the lines that say the same."""

import re

from jinja2.utils import urlize
from markupsafe import Markup

from deskhand.core.events import Event, Part
from deskhand.core.names import Author
from deskhand.web.markup import TEMPLATES, markdown

_WEB_ADDRESS = re.compile(r"https?://", re.I)


def as_html(event: Event) -> str:
    if event.author is Author.CUSTOMER:
        return Markup('<p class="typed">{}</p>').format(event.text)
    if event.author is Author.STAFF:
        # Staff type plain text, so "2 * 3 * 4" must stay as it is. Urlize escapes all but its own links.
        return f'<p class="typed">{urlize(event.text)}</p>'
    pieces: list[str | Part] = [_without_choices(event)]
    for part in event.parts:
        if part["type"] in ("card", "sources"):
            _put_in(pieces, part)
    return "".join(markdown(piece) if isinstance(piece, str) else _drawn(piece) for piece in pieces)


def _put_in(pieces: list[str | Part], part: Part) -> None:
    covers = part.get("covers")
    for at, piece in enumerate(pieces):
        if covers and isinstance(piece, str) and covers in piece:
            before, _, after = piece.partition(covers)
            pieces[at : at + 1] = [before, part, after]
            return
    # It goes before the last paragraph if that is a question, which must end the reply.
    last = pieces[-1]
    if isinstance(last, str) and last.rstrip().endswith("?") and "\n\n" in last.strip():
        before, _, after = last.rstrip().rpartition("\n\n")
        pieces[-1:] = [before, part, after]
    else:
        pieces.append(part)


def _without_choices(event: Event) -> str:
    """A list of the very answers that are on buttons would only say them twice."""
    offered = event.part("choices")
    choices = set(offered["choices"]) if offered else set()
    listed = (re.fullmatch(r"(?:(?:\d+\.|-) (.*))?(.*)", line, re.S) for line in event.text.split("\n"))
    return "\n".join(line[0] for line in listed if line and line[1] not in choices)


def _drawn(part: Part) -> str:
    template = TEMPLATES.get_template(f"widget/{part['type']}.html")
    return template.render(part, is_web_address=_WEB_ADDRESS.match)
