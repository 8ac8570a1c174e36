"""Sections that are each other's opposite, such as "We accept" and "We do not accept". Half may mislead."""

import re
from collections.abc import Collection, Iterable

from deskhand.knowledge.wording import terms_without
from deskhand.language import Language
from deskhand.language.text import fold

_SHARED = 0.75


def are_opposite(one: str, other: str, language: Language) -> bool:
    """Whether one of two headings denies what the other says."""
    if is_negative(one, language) == is_negative(other, language):
        return False
    pair = (other, one) if is_negative(one, language) else (one, other)
    said, denied = (terms_without(each, language, "negative") for each in pair)
    shared = said & denied
    return bool(shared) and (len(shared) >= _SHARED * len(denied) or len(said ^ denied) <= 1)


def other_cases(headings: Iterable[str], usual: Collection[str], language: Language) -> list[str]:
    """The headings that say "if you do not…" to the "if you do…" of a usual one."""
    cases = (each for each in headings if language.has("supposing", each) and is_negative(each, language))
    return [case for case in cases if any(are_opposite(case, each, language) for each in usual)]


def is_negative(text: str, language: Language) -> bool:
    """The "no" that opens a message denies nothing in it."""
    return language.has("negative", re.sub(language.tables["rejections"]["opening"], "", fold(text)))
