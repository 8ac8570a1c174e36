"""Where each agent's model is, and which key opens it."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from deskhand.config import Settings
from deskhand.config.agents import AgentSettings

# Spelt out, or the SDKs would take an address from the environment and send the key there.
_HOSTED = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}


@dataclass(frozen=True)
class Endpoint:
    wire: str
    name: str
    own_url: str | None
    key_env: str
    speaks_json: bool

    def __str__(self) -> str:
        return f"{self.wire}:{self.name}"

    @property
    def url(self) -> str:
        """People write a server's address with "/v1" and without, and each SDK wants one of the two."""
        if self.own_url is None:
            return _HOSTED[_maker(self.wire)]
        if self.wire == "anthropic":
            return self.own_url.removesuffix("/messages").removesuffix("/v1")
        base = self.own_url.removesuffix("/chat/completions").removesuffix("/responses")
        return base if urlsplit(base).path else f"{base}/v1"


def endpoint_of(agent: str, settings: Settings) -> Endpoint:
    own, llm = settings.agents.get(agent, AgentSettings()), settings.llm
    wire, _, name = (own.model or settings.model or "").partition(":")
    # An agent on another server, or with another maker's model, takes nothing over from the desk's.
    shares = not own.model_url and _maker(wire) == _maker(settings.model or "")
    return Endpoint(
        wire,
        name,
        settings.model_url if shares else own.model_url,
        own.key_env or (llm.key_env if shares else None) or f"{_maker(wire).upper()}_API_KEY",
        (own.tool_calls or (llm.tool_calls if shares else "native")) == "json",
    )


def _maker(model: str) -> str:
    return "anthropic" if model.startswith("anthropic") else "openai"
