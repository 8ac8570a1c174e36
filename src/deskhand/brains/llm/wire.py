"""Sends an exchange in a provider's own format. Importing this takes seconds, so it is done late."""

import warnings
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pydantic_ai import exceptions as errors
from pydantic_ai import messages as said
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.tools import ToolDefinition
from pydantic_core import from_json

from deskhand.brains.llm import json_steps
from deskhand.brains.llm.endpoints import Endpoint
from deskhand.brains.llm.exchange import Exchange, ModelFault, Move
from deskhand.brains.llm.prompts import Prompts
from deskhand.brains.llm.steering import REPLY
from deskhand.config.models import LlmSettings

# The first that fits is the one to tell.
_FAULTS: dict[type[Exception], str] = {
    errors.ModelAuthenticationError: "it refused the key in {key_env}",
    errors.ModelNotFoundError: "{url} has no model '{name}', or is not that API's address",
    errors.ModelQuotaExceededError: "the account is out of credit",
    errors.ModelRateLimitError: "its rate limit was reached",
    errors.ModelConnectionError: "{url} cannot be reached",
    errors.ModelUnavailableError: "it is overloaded or down",
    errors.ModelServerError: "its server failed",
    errors.ModelContextWindowExceededError: "the prompt is too long for it: lower llm.history_characters",
    errors.ModelRequestRejectedError: "it rejected the request",
    Exception: "its answer could not be read",
}
_ENDINGS = {
    "length": "its answer was cut off: raise llm.max_tokens",
    "content_filter": "it refused to answer",
}


class Wire:
    def __init__(self, endpoint: Endpoint, key: str, settings: LlmSettings, prompts: Prompts) -> None:
        self._endpoint, self._prompts = endpoint, prompts
        self._client, self._model = _connect(endpoint, key, settings.turn_seconds)
        # The history changes with each briefing, so only the prompt's start is worth a cache's fee.
        self._settings: Any = {"max_tokens": settings.max_tokens, "cache": {"messages": False}}
        # No instruction ever travels in a user's turn, so the model should not be told to trust one there.
        self._settings["framing_announcement"] = "never"
        if settings.temperature is not None:
            self._settings["temperature"] = settings.temperature
        if endpoint.wire == "openai":
            self._settings["openai_store"] = False

    async def send(self, exchange: Exchange) -> said.ModelResponse:
        parameters = self._parameters(exchange)
        try:
            return await model_request(
                self._model,
                list(self._messages(exchange)),
                model_settings=self._settings,
                model_request_parameters=parameters,
                instrument=False,
            )
        except Exception as error:
            why = next(why for kind, why in _FAULTS.items() if isinstance(error, kind))
            raise ModelFault(why.format(url=self._endpoint.url, **vars(self._endpoint)), str(error)) from None

    def move_in(self, response: said.ModelResponse) -> Move:
        # A call in an answer that was cut off or refused may look whole, and still not be what was meant.
        if response.finish_reason not in ("stop", "tool_call"):
            raise ModelFault(_ENDINGS.get(response.finish_reason or "", "it did not finish normally"))
        arguments: Any
        if calls := response.tool_calls:
            tool, arguments = calls[0].tool_name, _parsed(calls[0].args)
        elif self._endpoint.speaks_json:
            tool, arguments = json_steps.read(response.text or "")
        else:
            tool, arguments = REPLY, {"text": response.text or ""}
        return Move(tool, arguments if isinstance(arguments, dict) else None, response)

    async def close(self) -> None:
        await self._client.close()

    def _parameters(self, exchange: Exchange) -> ModelRequestParameters:
        standing, offers = exchange.standing, exchange.offers
        parameters = ModelRequestParameters()
        if self._endpoint.speaks_json:
            standing += "\n\n" + self._prompts.note("standing.json", listed=json_steps.listed(offers))
            parameters.output_mode = "native"
            parameters.output_object = OutputObjectDefinition(json_steps.schema_for(offers), "next_step")
        else:
            parameters.function_tools = [
                ToolDefinition(
                    name=name, description=description, parameters_json_schema=schema, strict=False
                )
                for name, description, schema in offers
                if name != REPLY
            ]
        parts = [said.InstructionPart(standing), said.InstructionPart(exchange.briefing, dynamic=True)]
        # Many chat templates take only one system message, and their servers cache any common start.
        if self._endpoint.own_url and self._endpoint.wire != "anthropic":
            parts = [said.InstructionPart(f"{standing}\n\n{exchange.briefing}".strip())]
        parameters.instruction_parts = [part for part in parts if part.content]
        return parameters

    def _messages(self, exchange: Exchange) -> Iterator[said.ModelMessage]:
        for is_ours, text in exchange.transcript:
            if not is_ours:
                yield said.ModelRequest([said.UserPromptPart(text)])
            else:
                as_step = json_steps.written(REPLY, {"text": text}) if self._endpoint.speaks_json else text
                yield said.ModelResponse([said.TextPart(as_step)])
        for move in exchange.moves:
            # Providers reject an empty message, as they do a call without its result.
            if move.response.tool_calls or (move.response.text or "").strip():
                yield move.response
            skipped = self._prompts.note("results.one_at_a_time")
            results: list[said.ModelRequestPart] = [
                said.ToolReturnPart(call.tool_name, skipped if place else move.answer, call.tool_call_id)
                for place, call in enumerate(move.response.tool_calls)
            ]
            yield said.ModelRequest(results or [said.UserPromptPart(move.answer)])


def list_price(response: said.ModelResponse) -> Decimal | None:
    """In US dollars, by the table that comes with genai-prices."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return response.cost().total_price
    except (LookupError, ValueError):
        return None


def _parsed(arguments: str | dict[str, Any] | None) -> Any:
    try:
        return from_json(arguments or "{}") if not isinstance(arguments, dict) else arguments
    except ValueError:
        return None


def _connect(endpoint: Endpoint, key: str, seconds: float) -> tuple[Any, Model]:
    """Without retries: the local brain answers sooner than a second try would."""
    options: dict[str, Any] = {
        "api_key": key,
        "base_url": endpoint.url,
        "max_retries": 0,
        "timeout": seconds + 1,
    }
    profile = ModelProfile(supports_json_schema_output=True) if endpoint.speaks_json else None
    if endpoint.wire == "anthropic":
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        claude = AsyncAnthropic(**options)
        return claude, AnthropicModel(
            endpoint.name, provider=AnthropicProvider(anthropic_client=claude), profile=profile
        )
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    client = AsyncOpenAI(**options)
    if endpoint.wire == "openai":
        return client, OpenAIResponsesModel(
            endpoint.name, provider=OpenAIProvider(openai_client=client), profile=profile
        )
    provider = (
        OpenAICompatibleProvider("own", openai_client=client)
        if endpoint.own_url
        else OpenAIProvider(openai_client=client)
    )
    return client, OpenAIChatModel(endpoint.name, provider=provider, profile=profile)
