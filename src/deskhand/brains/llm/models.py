"""A desk's models, and the limits on asking them: calls, time and money."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any

from deskhand.brains.llm.endpoints import Endpoint, endpoint_of
from deskhand.brains.llm.exchange import Exchange, ModelFault, Move
from deskhand.brains.llm.prompts import Prompts
from deskhand.config.models import Price
from deskhand.core import spending
from deskhand.core.context import Context
from deskhand.core.effort import Effort, Usage
from deskhand.core.wiring import Wiring

if TYPE_CHECKING:
    from deskhand.brains.llm.wire import Wire

MOST_CALLS = 5

# Other faults show at once. A stall makes each customer wait out the deadline, so a few in a row earn a rest.
_STALLS_BEFORE_A_REST, _REST_SECONDS = 3, 60

# A budget has to hold even where the price is not known, so such a model counts as a dear one.
_CAUTIOUS = Price(input=Decimal(15), output=Decimal(75))
_MICROS = 1_000_000


class Models:
    def __init__(self, wiring: Wiring, secrets: Mapping[str, str | None], prompts: Prompts) -> None:
        self._settings, self._monitor = wiring.settings, wiring.monitor
        self._secrets, self._prompts = secrets, prompts
        self._wires: dict[Endpoint, Wire] = {}
        self._connecting = asyncio.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._stalls: Counter[Endpoint] = Counter()
        self._stalled_at: dict[Endpoint, float] = {}

        self.unpriced: set[Endpoint] = set()

    async def ask(self, agent: str, exchange: Exchange, ctx: Context, effort: Effort) -> Move:
        """The model's next move, which is added to the exchange."""
        endpoint = endpoint_of(agent, self._settings)
        await self._check_limits(endpoint, ctx, effort)
        wire = await self.connect(endpoint)
        effort.deadline = effort.deadline or asyncio.get_running_loop().time() + ctx.settings.llm.turn_seconds
        effort.usage += Usage(model_calls=1)
        try:
            with self._monitor.span(f"model {endpoint.name}"):
                async with asyncio.timeout_at(effort.deadline):
                    response = await wire.send(exchange)
        except TimeoutError:
            self._stalls[endpoint] += 1
            self._stalled_at[endpoint] = ctx.now.timestamp()
            raise ModelFault(
                f"it took longer than llm.turn_seconds ({ctx.settings.llm.turn_seconds:g})"
            ) from None
        del self._stalls[endpoint]
        used = self._used(endpoint, response)
        effort.usage += used
        day = spending.day_of(ctx.now, ctx.settings)
        await ctx.database.jot(
            partial(spending.add, day=day, model=str(endpoint), usage=used + Usage(1)), only="spending"
        )
        exchange.moves.append(wire.move_in(response))
        return exchange.moves[-1]

    async def connect(self, endpoint: Endpoint) -> "Wire":
        key = (self._secrets.get(endpoint.key_env) or "").strip()
        if not (key or endpoint.own_url):
            raise ModelFault(f"it has no key: put {endpoint.key_env} in .env")
        # Connections belong to the event loop that made them.
        if self._loop is not asyncio.get_running_loop():
            self._loop, self._wires, self._connecting = asyncio.get_running_loop(), {}, asyncio.Lock()
        async with self._connecting:
            if endpoint not in self._wires:
                self._wires[endpoint] = await asyncio.to_thread(self._wire, endpoint, key or "none")
            return self._wires[endpoint]

    async def warm_up(self, agent: str) -> None:
        with suppress(ModelFault):
            await self.connect(endpoint_of(agent, self._settings))

    def without_keys(self, text: str, endpoint: Endpoint) -> str:
        key = (self._secrets.get(endpoint.key_env) or "").strip()
        return text.replace(key, "…") if key else text

    async def close(self) -> None:
        while self._wires and self._loop is asyncio.get_running_loop():
            await self._wires.popitem()[1].close()

    def _wire(self, endpoint: Endpoint, key: str) -> "Wire":
        from deskhand.brains.llm.wire import Wire

        return Wire(endpoint, key, self._settings.llm, self._prompts)

    async def _check_limits(self, endpoint: Endpoint, ctx: Context, effort: Effort) -> None:
        if effort.usage.model_calls >= MOST_CALLS:
            raise ModelFault(f"it has had {MOST_CALLS} calls in this turn")
        if effort.deadline and asyncio.get_running_loop().time() >= effort.deadline:
            raise ModelFault("the turn is out of time")
        is_stalling = self._stalls[endpoint] >= _STALLS_BEFORE_A_REST
        if is_stalling and ctx.now.timestamp() < self._stalled_at[endpoint] + _REST_SECONDS:
            raise ModelFault("it keeps stalling, and is left alone for a minute")
        if (budget := ctx.settings.llm.daily_budget) is not None:
            today = spending.day_of(ctx.now, ctx.settings)
            if await ctx.database.read(partial(spending.micros_on, day=today)) >= budget * _MICROS:
                raise ModelFault("llm.daily_budget is spent")

    def _used(self, endpoint: Endpoint, response: Any) -> Usage:
        from deskhand.brains.llm.wire import list_price

        llm, read, written = self._settings.llm, response.usage.input_tokens, response.usage.output_tokens
        price = llm.prices.get(endpoint.name) or llm.prices.get(str(endpoint))
        if price is None and (listed := list_price(response)) is not None:
            return Usage(0, read, written, round(listed * _MICROS))
        if price is None:
            self.unpriced.add(endpoint)
            price = None if llm.daily_budget is None else _CAUTIOUS
        return Usage(0, read, written, round(read * price.input + written * price.output) if price else 0)
