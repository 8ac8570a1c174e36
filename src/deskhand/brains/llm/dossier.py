"""The passages and results that a model has been shown in a turn. Its reply may rest on these alone."""

import json
from collections.abc import Sequence
from dataclasses import replace

from deskhand.brains.llm.briefing import name_of
from deskhand.brains.llm.prompts import Prompts
from deskhand.brains.local.sorter import Sorter
from deskhand.core.context import Context
from deskhand.core.guarding import Guards, Place, Veil
from deskhand.core.results import Result
from deskhand.core.source import Source
from deskhand.knowledge.retriever import Passage
from deskhand.language import Language

_PASSAGES = 3
_FOLLOW_UP_TERMS = 5
_PASSAGE_CHARACTERS, _RESULT_CHARACTERS = 2500, 8000

# Far below what the local brain would quote, since a model can tell whether a passage answers.
_WORTH_SHOWING = 0.03


class Dossier:
    def __init__(self, sorter: Sorter, guards: Guards, prompts: Prompts, own: Language) -> None:
        self._language = name_of(own)
        self._sorter, self._guards, self._prompts = sorter, guards, prompts
        self.veil = Veil(guards)
        self.passages: list[Passage] = []
        self.results: list[str] = []

        self.sources: list[Source] = []
        """Those that results came with."""

        self.flagged_by: list[str] = []

    def look_up(self, request: str, ctx: Context) -> str:
        """The passages for a request. A short one may lean on the question before it."""
        problems, is_short = ctx.state.case.problems, len(ctx.language.terms(request)) <= _FOLLOW_UP_TERMS
        return self.search(request, *([f"{problems[-1]} {request}"] if problems and is_short else []))

    def search(self, *queries: str) -> str:
        sorter = self._sorter
        found = [each for query in queries for each in sorter.articles.search(sorter.mend(query), _PASSAGES)]
        best: dict[str, Passage] = {}
        for passage in sorted(found, key=lambda each: -each.score):
            if passage.score >= _WORTH_SHOWING and (
                text := self._guarded(passage.text[:_PASSAGE_CHARACTERS])
            ):
                best.setdefault(text, replace(passage, text=text))
        return self._listed(list(best.values())[:_PASSAGES])

    def add_result(self, result: Result, ctx: Context) -> str | None:
        """The result as the model reads it, or None if a guard keeps it from the model."""
        data = "" if result.data is None else json.dumps(result.data, ensure_ascii=False)
        text = self._guarded(
            f"{ctx.language.phrasebook.say(result.say)}\n\n{data}"[:_RESULT_CHARACTERS].strip()
        )
        if text:
            self.results.append(text)
            self.sources += result.sources
        return text and self.veil.hide(text, Place.SOURCES)

    def _guarded(self, text: str) -> str | None:
        verdict = self._guards.inspect(text, Place.SOURCES)
        self.flagged_by += verdict.flagged_by
        return None if verdict.blocked_by else verdict.text

    def _listed(self, passages: Sequence[Passage]) -> str:
        first = len(self.passages) + 1
        self.passages += passages
        listed = "\n\n".join(
            f"[{number}] {self._guarded(passage.source.title) or ''}\n{passage.text}"
            for number, passage in enumerate(passages, first)
        )
        if not listed:
            return self._prompts.note("briefing.no_passages", language=self._language)
        return self._prompts.note("briefing.passages", listed=self.veil.hide(listed, Place.SOURCES))
