"""Tells questions from statements, with or without a question mark."""

import re

from deskhand.language.language import Language, plain


def has_question_mark(text: str) -> bool:
    return "?" in text or "¿" in text


def is_question(text: str, language: Language) -> bool:
    """Whether a text asks for something, as "how…", "can you…" and "tell me…" do."""
    return has_question_mark(text) or language.starts_with("question", _opening(text, language))


def inquires(text: str, language: Language) -> bool:
    """Whether it asks only to know something."""
    return language.starts_with("inquiry", _opening(text, language))


def _opening(text: str, language: Language) -> str:
    return re.sub(rf"^(?:{language.marker('preamble')} )+", "", plain(text[:200]))
