"""What the local brain learns from a desk: once, and not before it is needed."""

import asyncio
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from deskhand.brains.local.cues import Cues
from deskhand.brains.local.sorter import Sorter
from deskhand.brains.local.tool_picker import ToolPicker
from deskhand.core.wiring import Wiring
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.classifier import Classifier
from deskhand.knowledge.embedding import Embedder, Progress
from deskhand.knowledge.examples import Examples, load_examples
from deskhand.knowledge.library import Library
from deskhand.knowledge.model_files import load_embedder
from deskhand.knowledge.retriever import Retriever
from deskhand.knowledge.tone import Tone
from deskhand.language import Language

Articles = Path | Mapping[str, str] | Retriever


class Sorters:
    """A sorter for each language, made when a customer first writes in it."""

    def __init__(
        self, wiring: Wiring, articles: Articles, examples: Examples, cache: Cache, progress: Progress
    ) -> None:
        self._wiring, self._articles, self._examples = wiring, articles, examples
        self._cache, self._progress = cache, progress
        self._learnt: dict[str, Sorter] = {}
        self._tools_learnt: dict[str, set[str]] = {}
        self._learning = asyncio.Lock()

    async def of(self, language: Language) -> Sorter:
        async with self._learning:
            # A server's tools may be discovered late, and are learnt then.
            tools = set(self._wiring.tools)
            if self._tools_learnt.get(language.code) != tools:
                self._learnt[language.code] = await asyncio.to_thread(self._learn, language)
                self._tools_learnt[language.code] = tools
            return self._learnt[language.code]

    def embedder(self) -> Embedder | None:
        """None until something has been learnt: a desk with a brain of its own never loads the model."""
        return next((sorter.embedder for sorter in self._learnt.values()), None)

    def _learn(self, language: Language) -> Sorter:
        if known := self._learnt.get(language.code):
            return replace(known, tools=self._tools(language, known.embedder))
        settings, cache = self._wiring.settings, self._cache
        if other := next(iter(self._learnt.values()), None):
            embedder, topics = other.embedder, other.topics
        else:
            labelled = load_examples(self._examples)
            embedder = load_embedder(settings.knowledge.embedding_model, language, cache, self._progress)
            topics = Classifier(labelled, embedder, cache, settings.triage.precision)
        tone = Tone(f"tone-{language.code}", language.tables["cue_examples"], embedder, cache)
        return Sorter(
            settings=settings,
            embedder=embedder,
            cues=Cues(language, tone),
            tools=self._tools(language, embedder),
            topics=topics,
            articles=self._library(language, embedder),
        )

    def _tools(self, language: Language, embedder: Embedder) -> ToolPicker:
        return ToolPicker(self._wiring.tools.values(), language, embedder, self._cache)

    def _library(self, language: Language, embedder: Embedder) -> Retriever:
        articles = self._articles
        if not isinstance(articles, str | os.PathLike | Mapping):
            return articles
        shelf = articles if isinstance(articles, Mapping) else Path(articles)
        return Library(shelf, embedder, language, self._cache)
