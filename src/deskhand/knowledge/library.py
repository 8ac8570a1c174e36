"""A desk's own articles, as the customers of one language find them."""

from collections.abc import Mapping, Sequence

from deskhand.core.source import Source
from deskhand.knowledge.collection import Collection
from deskhand.knowledge.excerpts import headed, reply
from deskhand.knowledge.index import Admits, Hit
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.spelling import Vocabulary
from deskhand.knowledge.wing import Wing
from deskhand.knowledge.wording import terms_without
from deskhand.language import Language
from deskhand.language.text import words


class Library:
    def __init__(self, collection: Collection, language: Language, min_score: float) -> None:
        self._collection, self._language, self._min_score = collection, language, min_score

    def __len__(self) -> int:
        return sum(self.counts.values())

    @property
    def counts(self) -> dict[str, int]:
        """How many articles there are in each language."""
        return {code: len(wing.entries) for code, wing in self._collection.wings.items()}

    @property
    def skipped(self) -> dict[str, str]:
        """The files that could not be read, and why."""
        return self._collection.skipped

    @property
    def sources(self) -> list[Source]:
        return [source for wing in self._collection.wings.values() for source in wing.by_source]

    @property
    def vocabulary(self) -> Vocabulary:
        """The words of the articles in this language."""
        wing = self._collection.wings.get(self._language.code)
        return wing.vocabulary if wing else Vocabulary([])

    def search(self, question: str, limit: int, admits: Admits | None = None) -> list[Passage]:
        self._collection.refresh_if_due()
        hits = self._hits(question, limit, admits)
        # A large folder is swept only now and then, but what is about to be quoted is checked every time.
        if self._collection.has_changed([hit.entry.source.path for hit in hits]):
            self._collection.refresh()
            hits = self._hits(question, limit, admits)
        return [self._passage(hit, question, admits) for hit in hits]

    def contents(self, source: Source) -> list[Passage]:
        """Every excerpt of one article, in order."""
        if self._collection.has_changed([source.path]):
            self._collection.refresh()
        held = (wing.by_source.get(source) for wing in self._collection.wings.values())
        return [Passage(source, headed([part]), 0) for entry in held if entry for part in entry.excerpts]

    def _passage(self, hit: Hit, question: str, admits: Admits | None) -> Passage:
        source, language = hit.entry.source, self._collection.language(hit.entry.language)
        wing = self._collection.wings.get(language.code)
        question = wing.reworded(question) if wing else question
        parts = [part for part in hit.entry.excerpts if admits is None or admits(source, part)]
        # A question that says no more than the title singles out no section, so it is answered from the top.
        asked = terms_without(question, language, "filler")
        is_general = bool(asked) and asked <= set(language.terms(source.title))
        best = 0 if is_general else parts.index(hit.entry.excerpts[hit.excerpt])
        text = reply(question, source.title, parts, best, language)
        return Passage(source, text, hit.chance, hit.evidence.sentence)

    def _hits(self, question: str, limit: int, admits: Admits | None) -> list[Hit]:
        """Those of the first language that has an answer, or else the near misses of the first of all."""
        asked_in, order = self._where_to_look(question, self._collection.wings)
        if not order:
            return []
        first, *others = order
        misses = first.search(question, limit, asked_in, admits)
        if self._answers(misses):
            return misses
        for wing in others:
            hits = wing.search(question, limit, asked_in, admits)
            # An article that was just found wanting is no better for being in another language.
            untranslated = [hit for hit in hits if not first.translates(hit.entry)]
            if self._answers(untranslated) and untranslated[0] is hits[0]:
                return untranslated
        return misses

    def _where_to_look(self, question: str, wings: Mapping[str, Wing]) -> tuple[Language, list[Wing]]:
        """The language that a question is in, and the wings to put it to, in order."""
        code, own = self._language.code, self._collection.own_code
        if wings.keys() <= {code}:
            return self._language, list(wings.values())
        main = max(wings, key=lambda each: len(wings[each].entries) * (2 if each == own else 1))
        said = set(words(question))
        telling = {word for word in said if self._language.terms(word)}
        # A menu of tacos reads as Spanish, and must still be found by "do you have tacos?".
        met = {code: 0} | {each: len(telling & wing.vocabulary.known) for each, wing in wings.items()}
        likeliest = max(met, key=met.__getitem__)
        order = [code, own, main, likeliest]
        # The desk may not speak the customer's language. A quoted error message is not enough to show that.
        is_mistaken = met[likeliest] > 2 * (met[code] + len(said - telling)) + 1
        if is_mistaken:
            order.insert(0, likeliest)
        asked_in = wings[likeliest].language if is_mistaken else self._language
        return asked_in, [wings[each] for each in dict.fromkeys(order) if each in wings]

    def _answers(self, hits: Sequence[Hit]) -> bool:
        return any(hit.chance >= self._min_score for hit in hits)
