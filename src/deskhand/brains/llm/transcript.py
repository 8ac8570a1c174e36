"""The conversation so far, as much of it as a model is shown."""

from collections.abc import Iterator
from itertools import groupby

from deskhand.brains.llm.exchange import Line
from deskhand.brains.llm.prompts import Prompts
from deskhand.core.guarding import Guards, Place, Veil
from deskhand.core.names import Author
from deskhand.core.steps import View
from deskhand.language.text import shorten

_OPENING_COMPARED = 80


def transcript_of(view: View, guards: Guards, veil: Veil, prompts: Prompts) -> list[Line]:
    """The latest messages that fit, after the opening request. It starts and ends with the customer."""
    lines = _latest(_lines(view, guards, prompts), view.context.settings.llm.history_characters)
    asked = (
        prompts.note("briefing.asked_by", agent=view.asked_by, question=view.text)
        if view.asked_by
        else view.text
    )
    if view.said:
        lines += [Line(False, view.context.heard[0]), Line(True, view.said)]
    lines.append(Line(False, asked))
    opening = view.context.state.opening
    start = opening[:_OPENING_COMPARED].rstrip("…")
    if opening and not any(start in shorten(line.text, len(line.text) + 1) for line in lines):
        lines.insert(0, Line(False, f"{opening}\n\n{prompts.note('briefing.trimmed')}"))
    elif lines[0].is_ours:
        lines.insert(0, Line(False, prompts.note("briefing.trimmed")))
    return [
        Line(is_ours, veil.hide("\n\n".join(line.text for line in run), Place.MESSAGES))
        for is_ours, run in groupby(lines, key=lambda line: line.is_ours)
    ]


def _lines(view: View, guards: Guards, prompts: Prompts) -> Iterator[Line]:
    """The newest first."""
    for event in reversed(view.history):
        if event.author is Author.STAFF:
            # Unlike a customer's words, these have passed no guard on their way in.
            verdict = guards.inspect(event.text, Place.SOURCES)
            if not verdict.blocked_by:
                yield Line(True, prompts.note("briefing.from_staff", text=verdict.text))
        elif not event.part("blocked"):
            yield Line(event.author is not Author.CUSTOMER, event.text)


def _latest(newest_first: Iterator[Line], characters: int) -> list[Line]:
    kept: list[Line] = []
    for line in newest_first:
        characters -= len(line.text)
        if characters < 0:
            break
        kept.insert(0, line)
    return kept
