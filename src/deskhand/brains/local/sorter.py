"""Weighs a request against the desk's tools, topics and articles, and says which it is for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from deskhand.brains.local.arguments import Filler
from deskhand.brains.local.cues import Cue, Cues, Noticed, without_clauses
from deskhand.brains.local.tool_picker import Pick, ToolPicker, recognised
from deskhand.config import Priority, Settings
from deskhand.config.settings import TopicSettings
from deskhand.core.context import Context
from deskhand.core.steps import Reading
from deskhand.core.tools import Fit, Tool
from deskhand.knowledge.classifier import NONE, Classifier, Guess
from deskhand.knowledge.embedding import Embedder
from deskhand.knowledge.library import Library
from deskhand.knowledge.retriever import Passage, Retriever
from deskhand.knowledge.spelling import Vocabulary, mend, mend_warily
from deskhand.knowledge.wording import subject_of
from deskhand.language import Language
from deskhand.language.questions import inquires, is_question

_LONG_NUMBER = re.compile(r"\b\d{3,}\b")

_PASSAGES = 3
_WORTH_A_LOOK, _SAME_SUBJECT = 0.2, 0.45
GOOD_ANSWER, _SURE_ANSWER = 0.8, 0.9
_NEAR_EXAMPLE = 0.7
_SURE_TOOL = 0.85
OWN_EXAMPLE = 0.8
"""From this cosine on, a message is all but one of the desk's own examples."""

# A question is more like another question than like its answer, so an article starts behind a topic.
# It still has to be clearly closer to win: the owner wrote the examples to say what should happen.
_ARTICLE_MUST_LEAD_BY = 0.1


class Kind(Enum):
    TOOL = auto()
    TOPIC = auto()
    ARTICLE = auto()
    NOT_HANDLED = auto()
    OFF_TOPIC = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Finding:
    text: str
    """As the customer typed it."""

    noticed: Noticed
    kind: Kind
    guess: Guess | None
    pick: Pick | None

    passages: Sequence[Passage]
    """Those good enough to answer with, best first."""

    related: Sequence[Passage]
    """Articles that are not good enough, but may be worth a look."""

    evidence: str

    @property
    def request(self) -> str:
        """The text without its cues. Unlike `noticed.rest`, its spelling is the customer's."""
        return without_clauses(self.text, self.noticed.taken_out)

    @property
    def is_convincing(self) -> bool:
        return self.kind in (Kind.TOOL, Kind.TOPIC, Kind.ARTICLE)

    @property
    def fit(self) -> Fit:
        """How surely the chosen tool itself takes the message for its own."""
        return self.pick.fit if self.pick and self.kind is Kind.TOOL else Fit.NONE

    @property
    def names_a_tool(self) -> bool:
        """Outright, as "track the laptop" does and "the laptop" does not."""
        return self.kind is Kind.TOOL and self.pick is not None and self.pick.likeness >= OWN_EXAMPLE

    @property
    def has_topic(self) -> bool:
        is_request = bool(self.noticed.rest or (self.guess and self.guess.similarity >= OWN_EXAMPLE))
        return bool(self.guess and self.guess.sure and self.guess.topic != NONE and is_request)

    def handling(self, settings: Settings) -> TopicSettings:
        return settings.topic(self.guess.topic if self.guess else "")

    def reading(self, *, is_new: bool = True, rest: str = "") -> Reading:
        guess = self.guess
        return Reading(
            problem=self.text if is_new else "",
            topic=guess.topic if guess else None,
            confidence=guess.confidence if guess else None,
            sure=self.has_topic,
            rest=rest,
            why=self.evidence,
        )


@dataclass(frozen=True)
class Sorter:
    settings: Settings
    language: Language
    embedder: Embedder
    cues: Cues
    tools: ToolPicker
    topics: Classifier
    articles: Retriever

    foreign_requests: Vocabulary | None
    """Of the language's own examples for the tools. None where the tools and the model are at home in it."""

    def find(self, text: str, tools: Mapping[str, Tool], ctx: Context) -> Finding:
        claim = recognised(text, tools, ctx)
        is_claimed = claim is not None and claim.fit >= Fit.LIKELY
        # A tool that claims a message knows words that we do not, and would mend into others.
        mended = text if is_claimed else self.mend(text)
        noticed, guess = self.cues.notice(mended), self.topics.guess(mended)
        request = noticed.rest
        found = self.articles.search(request, _PASSAGES) if request else []
        passages = self._good(found)
        if is_claimed:
            pick, noticed = claim, replace(noticed, cues=noticed.cues - noticed.guessed)
        else:
            pick = self._pick(mended, noticed, passages, tools, ctx) or (
                claim if request and not passages else None
            )
        if Cue.PERSON in noticed.guessed and _is_covered(guess, passages):
            noticed = replace(noticed, cues=noticed.cues - {Cue.PERSON})
        is_leaving = ctx.state.introduced and noticed.cues & {Cue.GOODBYE, Cue.CANCEL}
        if Cue.FURY in noticed.guessed and (ctx.state.waiting or is_leaving):
            # Impatience is best met by getting on with the question, or by letting the customer go.
            noticed = replace(noticed, cues=noticed.cues - {Cue.FURY})
        kind = self._kind(noticed, guess, pick, passages)
        if kind is Kind.TOPIC and guess and self._only_inquires(request, guess, passages, ctx):
            kind = Kind.ARTICLE if passages else Kind.UNKNOWN
        related = self.worth_a_look(found, request)
        evidence = _evidence(kind, noticed, guess, pick, found)
        return Finding(text, noticed, kind, guess, pick, passages, related, evidence)

    def search(self, question: str) -> list[Passage]:
        return self._good(self.articles.search(self.mend(question), _PASSAGES))

    def worth_a_look(self, found: Sequence[Passage], question: str) -> list[Passage]:
        """Near in meaning, or titled with one of its words. An outside retriever may give no similarity."""
        subject = subject_of(question, self.language)
        return [
            each
            for each in found
            if each.score >= _WORTH_A_LOOK
            and not (
                0 < each.similarity < _SAME_SUBJECT
                and subject.isdisjoint(self.language.terms(each.source.title))
            )
        ]

    def likeness(self, one: str, other: str) -> float:
        return float(self.embedder.embed(self.mend(one)) @ self.embedder.embed(self.mend(other)))

    def mend(self, text: str) -> str:
        articles = [self.articles.vocabulary] if isinstance(self.articles, Library) else []
        mixed = [self.topics.vocabulary, self.tools.vocabulary]
        if self.foreign_requests is None:
            return mend(text, [*articles, *mixed, self.cues.vocabulary], self.embedder.knows)
        # Topics and tools may be written in another language, and a message must not be mended into that.
        ours = [*articles, self.foreign_requests, self.cues.vocabulary]
        return mend_warily(text, self.language, ours, mixed, self.embedder)

    def _pick(
        self,
        text: str,
        noticed: Noticed,
        passages: Sequence[Passage],
        tools: Mapping[str, Tool],
        ctx: Context,
    ) -> Pick | None:
        # With nothing under way to drop, "cancel it" is part of the request.
        is_whole = not noticed.rest or (Cue.CANCEL in noticed and not ctx.state.waiting)
        request = text if is_whole else noticed.rest
        pick = self.tools.pick(request, tools, ctx)
        if pick and _has_no_use_for_the_number(pick.tool, request, ctx):
            pick = self.tools.pick(_LONG_NUMBER.sub("", request), tools, ctx)
        return None if pick and _is_general_question(noticed.rest, pick, passages, ctx) else pick

    def _good(self, passages: Sequence[Passage]) -> list[Passage]:
        return [passage for passage in passages if passage.score >= self.settings.knowledge.min_score]

    def _only_inquires(self, request: str, guess: Guess, passages: Sequence[Passage], ctx: Context) -> bool:
        """Whether a question just touches on a topic, and is no report of it that a team must take."""
        language, is_urgent = ctx.language, self.settings.topic(guess.topic).priority is Priority.URGENT
        if is_urgent or guess.similarity >= _NEAR_EXAMPLE or not inquires(request, language):
            return False
        has_answer = any(passage.score >= GOOD_ANSWER for passage in passages)
        return bool(ctx.state.waiting) or (has_answer and not language.has("trouble", request))

    def _kind(
        self, noticed: Noticed, guess: Guess | None, pick: Pick | None, passages: Sequence[Passage]
    ) -> Kind:
        bids = {Kind.OFF_TOPIC if Cue.OFF_TOPIC in noticed else Kind.UNKNOWN: -1.0}
        if passages:
            bids[Kind.ARTICLE] = (passages[0].similarity or passages[0].score) - _ARTICLE_MUST_LEAD_BY
        if pick:
            bids[Kind.TOOL] = pick.likeness - _ARTICLE_MUST_LEAD_BY / 2
        if guess and guess.sure:
            handling = self.settings.topic(guess.topic)
            if guess.topic == NONE or handling.outcome == "decline":
                bids[Kind.OFF_TOPIC if Cue.OFF_TOPIC in noticed else Kind.NOT_HANDLED] = guess.similarity
            elif handling.outcome != "answer":
                # Missing an emergency costs more than raising one too many.
                bids[Kind.TOPIC] = guess.similarity + (0.1 if handling.priority is Priority.URGENT else 0)
            elif passages:
                bids[Kind.ARTICLE] = max(bids[Kind.ARTICLE], guess.similarity)
        return max(bids, key=bids.__getitem__)


def _has_no_use_for_the_number(tool: Tool, request: str, ctx: Context) -> bool:
    """By its digits alone, "error 6001" is like "look up 1042". Whose a record is may not be known yet."""
    return bool(_LONG_NUMBER.search(request)) and not (tool.verified or Filler(tool, request, ctx).likely())


def _is_general_question(request: str, pick: Pick, passages: Sequence[Passage], ctx: Context) -> bool:
    """Whether an article surely answers it, and it is about nothing of the customer's own."""
    is_answered = pick.likeness < _SURE_TOOL and any(each.score >= GOOD_ANSWER for each in passages)
    return is_answered and is_question(request, ctx.language) and not ctx.language.has("own", request)


def _is_covered(guess: Guess | None, passages: Sequence[Passage]) -> bool:
    """Whether the desk itself has all but these very words, as in "when is your support team available?"."""
    is_example = guess is not None and guess.sure and guess.similarity >= OWN_EXAMPLE
    return is_example or any(passage.score >= _SURE_ANSWER for passage in passages)


def _evidence(
    kind: Kind, noticed: Noticed, guess: Guess | None, pick: Pick | None, found: Sequence[Passage]
) -> str:
    facts = [
        f"cues {' '.join(sorted(noticed.cues))}" if noticed.cues else "",
        f"topic {guess.topic} {guess.confidence:.2f}{'' if guess.sure else ' (unsure)'}" if guess else "",
        f"tool {pick.tool.name} {pick.likeness:.2f}" if pick else "",
        f"article {found[0].source.path} {found[0].score:.2f}" if found else "",
    ]
    listed = ", ".join(filter(None, facts)) or "nothing matched"
    return f"local: {kind.name.lower().replace('_', ' ')} ({listed})"
