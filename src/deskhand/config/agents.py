"""The `[agents.NAME]` and `[phases.NAME]` tables of `desk.toml`."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from deskhand.config.models import ModelName, ModelUrl, ToolCalls
from deskhand.config.strict import Strict, Variable


def _is_a_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        raise ValueError("a name is up to 40 small letters, digits, _ and -.")
    return name


Name = Annotated[str, AfterValidator(_is_a_name)]


class AgentSettings(Strict):
    about: str = ""
    instructions: str = ""
    tools: list[str] | None = None
    servers: list[str] = []
    topics: list[str] = []
    model: ModelName | None = None
    model_url: ModelUrl | None = None
    key_env: Variable | None = None
    tool_calls: ToolCalls | None = None


class PhaseSettings(Strict):
    """A conversation enters the phase when every rule that is given holds, or when the model signals it."""

    topics: list[str] = []
    words: list[str] = []
    after_tools: list[str] = []
    verified: bool | None = None
    follows: list[str] = []
    signal: str = ""

    @property
    def has_rules(self) -> bool:
        return bool(self.topics or self.words or self.after_tools or self.verified is not None)

    @model_validator(mode="after")
    def _can_be_entered(self) -> Self:
        if not (self.has_rules or self.signal):
            raise ValueError("nothing leads to it. Give topics, words, after_tools, verified or signal.")
        return self
