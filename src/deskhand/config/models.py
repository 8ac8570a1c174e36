"""The settings for language models."""

from decimal import Decimal
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from deskhand.config.strict import Strict, Variable
from deskhand.errors import nearest

WIRES = ("anthropic", "openai", "openai-chat")


def _is_a_model(named: str) -> str:
    wire, colon, name = (part.strip() for part in named.partition(":"))
    if not (colon and name):
        raise ValueError(f"write it as {', '.join(f'{each}:NAME' for each in WIRES)}.")
    if wire.lower() not in WIRES:
        raise ValueError(f"'{wire}' is not a kind of model. {nearest(wire, WIRES)}")
    return f"{wire.lower()}:{name}"


def _is_a_url(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give the server's address, such as http://127.0.0.1:8080/v1.")
    if parts.username or parts.password:
        raise ValueError("a key belongs in .env, and not in the address.")
    return url.strip().rstrip("/")


ModelName = Annotated[str, AfterValidator(_is_a_model)]
ModelUrl = Annotated[str, AfterValidator(_is_a_url)]
ToolCalls = Literal["native", "json"]


class Price(Strict):
    """US dollars for a million tokens."""

    input: Decimal = Field(ge=0)
    output: Decimal = Field(ge=0)


class LlmSettings(Strict):
    tool_calls: ToolCalls = "native"
    key_env: Variable | None = None
    turn_seconds: float = Field(default=25, gt=0, le=3600)
    max_tokens: int = Field(default=2000, ge=16, le=20000)
    temperature: float | None = Field(default=None, ge=0, le=2)
    history_characters: int = Field(default=6000, ge=0)
    sure_from: float = Field(default=0.75, ge=0, le=1)
    daily_budget: Decimal | None = Field(default=None, ge=0)
    prices: dict[str, Price] = {}
