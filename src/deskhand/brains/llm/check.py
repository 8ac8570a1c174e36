"""The check on each reply that a model writes. docs/models.md says what it cannot catch."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from deskhand.brains.llm import claims, figures
from deskhand.brains.llm.briefing import name_of
from deskhand.brains.llm.chatter import is_chatter
from deskhand.brains.llm.dossier import Dossier
from deskhand.core.agents import ESCALATION
from deskhand.core.guarding import Place
from deskhand.core.names import Author
from deskhand.core.steps import View
from deskhand.core.wiring import Wiring
from deskhand.knowledge.retriever import Passage
from deskhand.language import Language
from deskhand.language.text import sentences, shorten, words
from deskhand.language.values import emails, references

_LEAKED_WORDS, _LEAKED_SENTENCE_WORDS = 8, 4
_SHARED_TERMS = 0.6
_QUOTED = re.compile(r"(?m)^ *>.*")
_MARKUP = re.compile(r"<[/|]?[a-z_]{1,30}[ |>]|[{]\s*\"")


class Objection(NamedTuple):
    kind: str
    what: str = ""


@dataclass(frozen=True)
class Check:
    view: View
    dossier: Dossier
    wiring: Wiring

    prompt: str
    """Not for customers, but for its lines that start with ">": the owner has put those in its mouth."""

    def objection_to(self, reply: str, cited: Sequence[Passage]) -> Objection | None:
        found = next(self._objections(figures.without_list_numbers(reply), cited), None)
        return found and Objection(found.kind, shorten(found.what, 120))

    def _objections(self, reply: str, cited: Sequence[Passage]) -> Iterator[Objection]:
        view, languages = self.view, self._languages()
        if not words(reply):
            yield Objection("empty")
        if guard := self.wiring.guards.inspect(reply, Place.REPLIES).blocked_by:
            yield Objection("guard", guard)
        records, articles = self._records(), "\n".join(_in_full(each) for each in self.dossier.passages)
        if any(found not in f"{records}{articles}" for found in _MARKUP.findall(reply)):
            yield Objection("markup")
        if self._leaks(reply, f"{records}\n{articles}"):
            yield Objection("leak")
        # An article may itself say "once we have refunded you", and quoting it claims nothing.
        quotable = " ".join(words(articles))
        own = "\n".join(each for each in sentences(reply) if " ".join(words(each)) not in quotable)
        if any(claims.asks_for_secret(own, language) for language in languages):
            yield Objection("secret")
        if any(claims.reads_back(own, language) for language in languages):
            yield Objection("read_back")
        yield from (Objection("claim", each) for each in self._claims(own, records))
        yield from (Objection("figure", each) for each in self._unbacked(reply, f"{records}\n{articles}"))
        yield from (Objection("figure", each) for each in self._favours(reply, f"{records}\n{articles}"))
        spoken = view.context.language
        if not view.asked_by and self.wiring.languages.detect(reply, spoken.code).code != spoken.code:
            yield Objection("language", name_of(spoken))
        if not (cited or self.dossier.results):
            yield from (
                Objection("unsourced", each) for each in sentences(reply) if _tells(each, records, spoken)
            )

    def _claims(self, reply: str, records: str) -> Iterator[str]:
        for language in self._languages():
            yield from claims.own_deeds(reply, language, is_queued=self.view.agent.name == ESCALATION)
            yield from claims.unrecorded(reply, records, language)

    def _favours(self, reply: str, sources: str) -> Iterator[str]:
        """A question may repeat what the customer has asked for."""
        heard, languages = " ".join(self.view.context.heard), self._languages()
        for sentence in sentences(reply):
            asks = sentence.endswith("?") and is_chatter(sentence, languages[0])
            yield from claims.favours(sentence, f"{sources}\n{heard}" if asks else sources, languages)

    def _languages(self) -> list[Language]:
        """The reply's, and then its sources'."""
        spoken, own = self.view.context.language, self.wiring.languages.own
        return [spoken] if spoken.code == own.code else [spoken, own]

    def _records(self) -> str:
        """What tools, staff and code have said. Not old answers, whose articles may have changed."""
        settings = self.view.context.settings
        told = [
            e.text for e in self.view.history if e.author is not Author.CUSTOMER and not e.part("sources")
        ]
        given = [*_QUOTED.findall(self.prompt), self.view.said]
        return "\n".join([settings.name, settings.contact, *told, *given, *self.dossier.results])

    def _unbacked(self, reply: str, sources: str) -> Iterator[str]:
        """A customer's word backs no price or policy. A reply may only ask about a record that they named."""
        heard = " ".join(self.view.context.heard)
        for asks, own in ((False, emails(heard)), (True, emails(heard) + references(heard))):
            said = "\n".join(each for each in sentences(reply) if each.endswith("?") == asks)
            yield from figures.unbacked(said, "\n".join([sources, *own]), self._languages()) if said else ()

    def _leaks(self, reply: str, public: str) -> bool:
        said, shown = f" {' '.join(words(reply))} ", f" {' '.join(words(public))} "
        names = [
            tool for agent in (self.view.agent, *self.view.colleagues) for tool in agent.tools if "_" in tool
        ]
        if not self.view.asked_by and any(name in reply for name in names):
            return True
        return any(run in said and run not in shown for run in _telling_runs(self.prompt))


def shares_terms(reply: str, source: str, language: Language) -> float:
    """How much of a reply's substance is found in a source."""
    terms = set(language.terms(reply))
    return len(terms.intersection(language.terms(source))) / (len(terms) or 1)


def _tells(sentence: str, records: str, language: Language) -> bool:
    return not is_chatter(sentence, language) and shares_terms(sentence, records, language) < _SHARED_TERMS


@lru_cache(maxsize=64)
def _telling_runs(prompt: str) -> list[str]:
    listed = words(prompt)
    runs = [listed[start : start + _LEAKED_WORDS] for start in range(len(listed) - _LEAKED_WORDS + 1)]
    runs += [each for each in map(words, sentences(prompt)) if len(each) >= _LEAKED_SENTENCE_WORDS]
    return [f" {' '.join(each)} " for each in runs]


def _in_full(passage: Passage) -> str:
    return f"{passage.source.title}\n{passage.source.url or ''}\n{passage.text}"
