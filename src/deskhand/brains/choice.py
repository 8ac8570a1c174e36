"""The brains that a desk's settings ask for, put together."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from deskhand.brains.llm import steering
from deskhand.brains.local.learning import Sorters
from deskhand.brains.local.reception import Reception
from deskhand.brains.local.triage import Triage, opening_tools, triage
from deskhand.core.agents import LEAD
from deskhand.core.state import State
from deskhand.core.steps import Brain
from deskhand.core.wiring import Wiring
from deskhand.errors import SetupError

if TYPE_CHECKING:
    from deskhand.brains.llm.deliberation import Means


class Brains:
    def __init__(
        self, wiring: Wiring, sorters: Sorters, secrets: Mapping[str, str | None], prompts: Path | None
    ) -> None:
        settings, self._wiring, self._sorters = wiring.settings, wiring, sorters
        self._sure_from = settings.llm.sure_from if settings.chosen_brain == "hybrid" else None
        local = Reception(sorters)
        self.chosen: Brain = local
        self.means: Means | None = None
        if settings.chosen_brain != "local":
            # A desk without a model never imports its code.
            from deskhand.brains.llm import deliberation
            from deskhand.brains.llm.brain import LlmBrain
            from deskhand.brains.llm.models import Models
            from deskhand.brains.llm.prompts import Prompts

            for name in wiring.tools.keys() & steering.ALL:
                raise SetupError(f"A model steers with a tool named '{name}'. Rename yours.")
            texts = Prompts(settings, prompts)
            self.means = deliberation.Means(wiring, Models(wiring, secrets, texts), texts)
            self.chosen = LlmBrain(local, self.means, self._sure_from)

    async def triage(self, text: str) -> Triage:
        wiring = self._wiring
        language = wiring.languages.detect(text[: wiring.settings.limits.message_characters], None)
        sorter, ctx = (
            await self._sorters.of(language),
            wiring.speaking(language.code).context("", None, State()),
        )
        local = await asyncio.to_thread(triage, text, sorter, opening_tools(wiring), ctx)
        if self.means is None or (self._sure_from is not None and local.chance >= self._sure_from):
            return local.triage
        from deskhand.brains.llm.triage import second_opinion

        return local.triage if local.is_rule else await second_opinion(local.triage, sorter, ctx, self.means)

    async def warm_up(self) -> None:
        if self.means:
            await self.means.models.warm_up(LEAD)

    async def close(self) -> None:
        if self.means:
            await self.means.models.close()
