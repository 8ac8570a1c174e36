"""Turns a model's text into a reply: what it rests on, and what kind of reply it is."""

import re
from collections.abc import Sequence

from deskhand.brains.llm.chatter import is_chatter
from deskhand.brains.llm.check import Check, Objection, shares_terms
from deskhand.brains.local.opinion import Opinion
from deskhand.brains.local.sorter import Kind
from deskhand.core.agents import ESCALATION
from deskhand.core.names import Outcome
from deskhand.core.steps import Call, Reply, Step, View
from deskhand.knowledge.retriever import Passage
from deskhand.language import Phrase
from deskhand.language.text import printable, sentences

_CITATION = re.compile(r" ?\[(\d{1,2}(?:, ?\d{1,2}){0,5})\](?!\()")
# Some servers leave a model's thinking in its text.
_THINKING = re.compile(r"(?s)^.*</think>")
_LONGEST = 6000
_PLAINLY_ASKED, _BEYOND_DOUBT = 0.75, 0.9
_RESTS_ON_IT, _CITES_IT_FAIRLY = 0.6, 0.3


def reply_from(text: str, check: Check, opinion: Opinion) -> Step | Objection:
    ctx, dossier = check.view.context, check.dossier
    text = printable(_THINKING.sub("", text[: 10 * _LONGEST]))[:_LONGEST]
    numbers = [int(each) for found in _CITATION.findall(text) for each in found.split(",")]
    text = dossier.veil.reveal(_CITATION.sub("", text)).strip()
    # Weak models copy the introduction from the history.
    text = text.removeprefix(ctx.say(Phrase("chat.introduction", name=ctx.settings.name))).strip()
    if not (numbers or dossier.results) and ctx.language.has("declines", " ".join(sentences(text)[:2])):
        return declined(check.view, opinion)
    if _talks_instead_of_acting(text, check, opinion) and not numbers:
        return Objection("idle")
    is_talk = all(is_chatter(sentence, ctx.language) for sentence in sentences(text))
    cited = [] if is_talk and not numbers else _basis(text, numbers, check)
    if objection := check.objection_to(text, cited):
        return objection
    sources = tuple(dict.fromkeys([*(each.source for each in cited), *dossier.sources]))
    if sources and not check.view.asked_by:
        return Reply(sources[0].cited(text), sources=sources)
    asks = opinion.has_request and text.endswith("?") and not dossier.results
    return Reply(text, Outcome.ASK if asks else Outcome.ANSWER, sources)


def declined(view: View, opinion: Opinion) -> Step:
    """In code's words. Weak models call fair questions off topic, so the local brain judges that."""
    # They also give up with the answer in front of them.
    has_answer = opinion.finding.is_convincing or not opinion.has_request
    if has_answer and opinion.confidence >= _BEYOND_DOUBT and not view.observations:
        return opinion.step
    if opinion.finding.kind not in (Kind.OFF_TOPIC, Kind.NOT_HANDLED):
        return Reply(Phrase("answer.unknown"), Outcome.DECLINE, missed=True)
    subject = view.context.settings.name or Phrase("answer.our_service")
    return Reply(Phrase("answer.off_topic", subject=subject), Outcome.DECLINE)


def _talks_instead_of_acting(text: str, check: Check, opinion: Opinion) -> bool:
    """To "cancel my order", even "Of course!" would be believed."""
    step, view = opinion.step, check.view
    tool = view.agent.tools.get(step.tool) if isinstance(step, Call) else None
    is_asked_to_act = tool is not None and not tool.only_reads and opinion.confidence >= _PLAINLY_ASKED
    is_free = not (view.context.state.waiting or check.dossier.results or view.agent.name == ESCALATION)
    return is_asked_to_act and is_free and "?" not in text


def _basis(text: str, numbers: Sequence[int], check: Check) -> list[Passage]:
    """The passages that a reply cites or, as weak models cite none, the one that it draws on."""
    ctx, passages = check.view.context, check.dossier.passages

    def shared(passage: Passage) -> float:
        return shares_terms(text, f"{passage.source.title} {passage.text}", ctx.language)

    def is_likely(passage: Passage) -> bool:
        return passage.score >= ctx.settings.knowledge.min_score

    def is_foreign(passage: Passage) -> bool:
        return check.wiring.languages.detect(passage.text, ctx.language.code).code != ctx.language.code

    named = [passages[number - 1] for number in numbers if 0 < number <= len(passages)]
    if cited := [
        each for each in named if is_likely(each) or is_foreign(each) or shared(each) >= _CITES_IT_FAIRLY
    ]:
        return cited
    drawn = [each for each in passages if shared(each) >= _RESTS_ON_IT]
    likely = [] if check.dossier.results else [each for each in passages if is_likely(each)]
    return sorted(drawn or likely, key=shared, reverse=True)[:1]
