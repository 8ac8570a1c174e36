"""Tells a question that wants to know something from one that wants something done."""

import re

from deskhand.language.language import Language
from deskhand.language.questions import inquires


def only_asks(text: str, language: Language) -> bool:
    """As "sure, will it still come?" does, and "can you make it two?" and "what about Friday?" do not."""
    return any(_only_asks(clause, language) for clause in re.findall(r"[^.,;!?\n]+\??", text))


def _only_asks(clause: str, language: Language) -> bool:
    opening = re.sub(rf"(?i)^\W*(?:{language.marker('preamble')} )*", "", clause)
    if language.has("proposes", clause):
        return False
    return inquires(clause, language) or language.starts_with("whether", opening)
