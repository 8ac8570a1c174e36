"""The `[guards.NAME]` tables of `desk.toml`."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator

from deskhand.config.strict import Strict

Measure = Literal["block", "redact", "flag", "off"]


def _has_words(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty.")
    return text.strip()


def _is_a_pattern(pattern: str) -> str:
    try:
        matches_nothing = re.fullmatch(pattern, "")
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"'{pattern}' is not a regular expression: {error}.") from None
    if matches_nothing:
        raise ValueError(f"'{pattern}' matches every text, even an empty one.")
    return pattern


class GuardSettings(Strict):
    messages: Measure | None = None
    sources: Measure | None = None
    replies: Measure | None = None
    words: list[Annotated[str, AfterValidator(_has_words)]] = []
    patterns: list[Annotated[str, AfterValidator(_is_a_pattern)]] = []
    allow: list[Annotated[str, AfterValidator(_has_words)]] = []
    veil: bool | None = None
    kinds: list[str] | None = None
    model: str | None = None
