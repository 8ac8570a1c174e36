"""Finds the seam in a message that asks for two things."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from deskhand.brains.local.sorter import GOOD_ANSWER, Finding, Kind
from deskhand.core.choices import names_a_number
from deskhand.core.tools import Tool
from deskhand.language import Language
from deskhand.language.questions import inquires, is_question
from deskhand.language.values import without_emails

_MOST_SEAMS = 3
# Weighing a place reads the whole message, so trying them all would cost the square of its length.
_MOST_PLACES = 30


def split(whole: Finding, find: Callable[[str], Finding], language: Language) -> tuple[Finding, str] | None:
    """The first request and the text of the second, if there really are two."""
    for first, second, is_marked in islice(_seams(whole.text, language), _MOST_SEAMS):
        both_ask = is_question(first, language) and is_question(second, language)
        # Each half costs an embedding. A story and its question seldom hide what the whole does not show.
        if not (is_marked or both_ask or _shows_anything(whole)):
            continue
        one = find(first)
        if not one.noticed.rest or not (one.is_convincing or (is_marked and both_ask)):
            continue
        other = find(second)
        # "…and I have lost my phone" is the circumstance of a request, if an article covers the two together.
        is_circumstance = whole.kind is one.kind is other.kind is Kind.ARTICLE and language.has(
            "unable", second
        )
        if _are_two(one, other, is_marked=is_marked and not is_circumstance, both_ask=both_ask):
            return one, second
    return _drowned_question(whole, find, language)


def _drowned_question(
    whole: Finding, find: Callable[[str], Finding], language: Language
) -> tuple[Finding, str] | None:
    """A question that an article answers well, where the story before it has drowned it out."""
    seams = [] if whole.is_convincing else islice(_seams(whole.text, language, from_the_end=True), 1)
    asked = [find(second) for _, second, _ in seams if is_question(second, language)]
    is_answered = bool(asked) and asked[0].kind is Kind.ARTICLE and asked[0].passages[0].score >= GOOD_ANSWER
    return (asked[0], "") if is_answered else None


def aside(whole: Finding, find: Callable[[str], Finding], language: Language) -> tuple[Finding, str] | None:
    """A question beside a request that its tool has claimed, and that request.

    The question goes first, since its answer may decide the yes to the other.
    """
    for first, second, _ in islice(_seams(whole.text, language), _MOST_SEAMS):
        for question, request in ((second, first), (first, second)):
            if is_question(question, language) and _tool_of(find(request)) is _tool_of(whole):
                asked = find(question)
                is_apart = inquires(question, language) or asked.kind is Kind.ARTICLE
                if is_apart and asked.noticed.rest and _tool_of(asked) is not _tool_of(whole):
                    return asked, request
    return None


def _tool_of(finding: Finding) -> Tool | None:
    return finding.pick.tool if finding.pick and finding.kind is Kind.TOOL else None


def _shows_anything(whole: Finding) -> bool:
    return whole.is_convincing or bool(whole.related)


def _seams(text: str, language: Language, *, from_the_end: bool = False) -> Iterator[tuple[str, str, bool]]:
    also = language.marker("also")
    joint = rf"(?:[.?!;\n]\s+¿?(?={also})|[.?!;\n]\s+|\n|,?\s(?={also}))((?:{also}[\s,:]*){{0,3}})"
    places = list(re.finditer(joint, text, re.I))
    for seam in islice(reversed(places) if from_the_end else places, _MOST_PLACES):
        first, second = text[: seam.start() + 1].strip(" ,;\n"), text[seam.end() :].strip()
        stands_alone = language.starts_with("question", second) or language.starts_with("request", second)
        stands_alone |= bool(seam[1]) and names_a_number(first) and names_a_number(second)
        is_a_value = not seam[1] and len(second.split()) == 1 and names_a_number(second)
        is_a_value |= not seam[1] and all(term.isdigit() for term in language.terms(without_emails(second)))
        # In "I also tried" and "slow and buggy" the word joins no requests.
        is_plain_and = len(seam[1].split()) == 1 and not (
            language.has("addition", seam[1]) and seam[0][0] != " "
        )
        # "…and how long does it take?" is more of the same request.
        leans_back = language.has("pronoun", second) and len(language.terms(second)) <= 3
        if (
            language.terms(first)
            and language.terms(second)
            and not (leans_back or is_a_value)
            and (stands_alone or not is_plain_and)
        ):
            yield first, second, bool(seam[1])


def _are_two(one: Finding, other: Finding, *, is_marked: bool, both_ask: bool) -> bool:
    if not other.noticed.rest or _target(one) == _target(other):
        return False
    if not (one.is_convincing and other.is_convincing):
        # Half of a double question has no answer, and saying so beats passing over it.
        return is_marked and both_ask and (one.is_convincing or other.is_convincing)
    # A story and then a question is one request, though each half may resemble some article.
    if one.kind is Kind.ARTICLE:
        return both_ask or is_marked or other.kind is Kind.TOPIC
    return True


def _target(finding: Finding) -> object:
    match finding.kind:
        case Kind.TOOL:
            return finding.text
        case Kind.TOPIC:
            return finding.guess and finding.guess.topic
        case Kind.ARTICLE:
            return finding.passages[0].source
    return None
