"""The `[guards.NAME]` tables of `desk.toml`."""

from typing import Literal

from deskhand.config.strict import Strict

Measure = Literal["block", "redact", "flag", "off"]


class GuardSettings(Strict):
    messages: Measure | None = None
    sources: Measure | None = None
    replies: Measure | None = None
