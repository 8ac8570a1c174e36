"""What the local brain learns from a desk: once, and not before it is needed."""

import asyncio
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from deskhand.brains.local.cues import Cues
from deskhand.brains.local.sorter import Sorter
from deskhand.brains.local.tool_picker import ToolPicker
from deskhand.core.wiring import Wiring
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.classifier import Classifier
from deskhand.knowledge.collection import Collection
from deskhand.knowledge.embedding import Embedder, Grasp, Progress
from deskhand.knowledge.examples import Examples, in_language, load_examples
from deskhand.knowledge.library import Library
from deskhand.knowledge.model_files import load_embedder
from deskhand.knowledge.retriever import Retriever
from deskhand.knowledge.spelling import Vocabulary, spellings
from deskhand.knowledge.tone import Tone
from deskhand.language import Language

Articles = Path | Mapping[str, str] | Retriever

# The built-in tools are described in it, whatever the customer speaks.
_TOOLS_LANGUAGE = "en"


@dataclass(frozen=True)
class _Common:
    """What is learnt once for all languages."""

    embedder: Embedder
    topics: Classifier
    articles: Collection | Retriever


class Sorters:
    """A sorter for each language, made when a customer first writes in it."""

    def __init__(
        self, wiring: Wiring, articles: Articles, examples: Examples, cache: Cache, progress: Progress
    ) -> None:
        self._wiring, self._articles, self._examples = wiring, articles, examples
        self._cache, self._progress = cache, progress
        self._common: _Common | None = None
        self._learnt: dict[str, Sorter] = {}
        self._tools_learnt: dict[str, set[str]] = {}
        self._learning, self._relearning = asyncio.Lock(), asyncio.Lock()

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
        return self._common.embedder if self._common else None

    @property
    def articles_folder(self) -> Path | None:
        return Path(self._articles) if isinstance(self._articles, str | os.PathLike) else None

    async def reread_articles(self) -> None:
        """A large folder is otherwise swept only now and then."""
        async with self._learning:
            articles = self._common.articles if self._common else None
        if isinstance(articles, Collection):
            await asyncio.to_thread(articles.refresh)

    @property
    def examples_file(self) -> Path | None:
        """The file that examples can be added to."""
        file = Path(self._examples) if isinstance(self._examples, str | Path) else None
        return file if file and file.suffix.lower() == ".csv" else None

    async def relearn_topics(self) -> None:
        """Customers are served by the old topics until the new are ready."""
        async with self._relearning:
            async with self._learning:
                common = self._common
            if common is None:
                return
            common = replace(common, topics=await asyncio.to_thread(self._classifier, common.embedder))
            # A language that is first spoken meanwhile must start from the new topics too.
            async with self._learning:
                self._common, learnt = common, list(self._learnt.items())
            for code, sorter in learnt:
                topics = await asyncio.to_thread(self._topics, sorter.language, common)
                async with self._learning:
                    self._learnt[code] = replace(self._learnt[code], topics=topics)

    def _learn(self, language: Language) -> Sorter:
        if known := self._learnt.get(language.code):
            return replace(known, tools=self._tools(language, known.embedder))
        self._common = common = self._common or self._learn_common()
        settings, embedder = self._wiring.settings, common.embedder.reading(language)
        tone = Tone(f"tone-{language.code}", language.tables["cue_examples"], embedder, self._cache)
        articles = common.articles
        if isinstance(articles, Collection):
            articles = Library(articles, language, settings.knowledge.min_score)
        listed = language.tables["remark_examples"]
        # Few conversations need this one, so no start waits for it.
        remarks = cache(partial(Tone, f"remarks-{language.code}", listed, embedder, self._cache))
        cues, tools = Cues(language, tone, remarks), self._tools(language, embedder)
        requests = _foreign_requests(language, embedder)
        return Sorter(
            settings, language, embedder, cues, tools, self._topics(language, common), articles, requests
        )

    def _learn_common(self) -> _Common:
        settings, languages, articles = self._wiring.settings, self._wiring.languages, self._articles
        embedder = load_embedder(
            settings.knowledge.embedding_model, languages.own, self._cache, self._progress
        )
        topics = self._classifier(embedder)
        if not isinstance(articles, str | os.PathLike | Mapping):
            return _Common(embedder, topics, articles)
        shelf = articles if isinstance(articles, Mapping) else Path(articles)
        base_url = settings.knowledge.base_url or ""
        return _Common(embedder, topics, Collection(shelf, embedder, languages, self._cache, base_url))

    def _classifier(self, embedder: Embedder) -> Classifier:
        precision = self._wiring.settings.triage.precision
        return Classifier(load_examples(self._examples), embedder, self._cache, precision)

    def _topics(self, language: Language, common: _Common) -> Classifier:
        """In one classifier, another language's rows would make it less sure of the desk's own."""
        more = in_language(self._examples, language.code)
        if more is None:
            return common.topics
        labelled, precision = load_examples(self._examples, more), self._wiring.settings.triage.precision
        return Classifier(labelled, common.embedder, self._cache, precision, f"topics-{language.code}")

    def _tools(self, language: Language, embedder: Embedder) -> ToolPicker:
        return ToolPicker(self._wiring.tools.values(), language, embedder, self._cache)


def _foreign_requests(language: Language, embedder: Embedder) -> Vocabulary | None:
    if language.code == _TOOLS_LANGUAGE and embedder.grasp(language) in (Grasp.NATIVE, Grasp.WORDS):
        return None
    return Vocabulary(spellings(text for texts in language.tables["examples"].values() for text in texts))
