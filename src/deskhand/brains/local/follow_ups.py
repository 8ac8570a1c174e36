"""Answers "how long does it take?" and "what about express?" from the article under discussion."""

from collections.abc import Sequence
from dataclasses import replace

from deskhand.brains.local import answers, lines, past
from deskhand.brains.local.lines import Question
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.core.source import Source
from deskhand.core.steps import Reading, Reply, View
from deskhand.knowledge.excerpts import has_steps
from deskhand.knowledge.library import Library
from deskhand.knowledge.retriever import Passage
from deskhand.language import Language
from deskhand.language.language import SHORT_TERMS, plain
from deskhand.language.questions import is_question

_LEANING_TERMS = 5
_NEW_MATTER, _SURELY_NEW = 0.8, 0.9


def follow_up(view: View, finding: Finding, sorter: Sorter) -> Reply | None:
    language, cited = view.context.language, past.last_sources(view)
    if not (cited and view.context.state.case.problems and is_question(finding.text, language)):
        return None
    question = Question.read(finding.noticed.rest, language)
    most = _LEANING_TERMS if _leans(question, language) else SHORT_TERMS
    if len(question.subject) > most or _leaves(question, finding, cited, language):
        return None
    reply = _from_article(view, question, finding, cited, sorter)
    is_repeated = plain(finding.text) == plain(past.previous_message(view))
    return replace(reply, missed=True) if reply and is_repeated else reply


def _leans(question: Question, language: Language) -> bool:
    """Whether it means nothing without the question before."""
    points_back = language.has("pronoun", question.text) or language.has("theirs", question.text)
    return not question.subject or points_back or language.starts_with("follow_up", question.text)


def _leaves(question: Question, finding: Finding, cited: Sequence[Source], language: Language) -> bool:
    """Whether it is well served as it stands."""
    if finding.kind is Kind.UNKNOWN or not question.subject:
        return False
    if finding.kind is not Kind.ARTICLE:
        return finding.is_convincing or not _leans(question, language)
    best = finding.passages[0]
    if not _leans(question, language):
        return best.source in cited or best.score >= _NEW_MATTER
    goes_on = best.source in cited or language.starts_with("follow_up", question.text)
    return not goes_on and best.score >= _SURELY_NEW


def _from_article(
    view: View, question: Question, finding: Finding, cited: Sequence[Source], sorter: Sorter
) -> Reply | None:
    language, shown = view.context.language, past.shown(view)
    together = f"{view.context.state.case.problems[-1]} {question.text}"
    found = [each for each in sorter.search(together) if each.source in cited]
    article = sorter.articles.contents(cited[0]) if isinstance(sorter.articles, Library) else found
    reading, leans = Reading(why=f"local: follow-up, article {cited[0].path}"), _leans(question, language)
    seen = [each for each in article if any(each.text in reply for reply in shown)]
    if (leans or len(question.subject) == 1) and seen and answers.asks_us_to(question.text, language):
        return answers.refer_back(view, seen[0], reading)
    if not question.subject:
        question = replace(question, text=together)
    if best := lines.answering(question, article, sorter, shown, loosely=finding.kind is Kind.UNKNOWN):
        is_narrow = bool(question.gives) or best[0].passage in seen
        return answers.quote(view, lines.joined(best) if is_narrow else best[0].passage, reading)
    passage = _section(question.subject, view, article, found) if leans and not question.gives else None
    if passage is None:
        return None
    was_sent = any(passage.text in reply for reply in shown)
    return (answers.refer_back if was_sent else answers.quote)(view, passage, reading)


def _section(
    subject: set[str], view: View, article: Sequence[Passage], found: Sequence[Passage]
) -> Passage | None:
    language = view.context.language
    if not subject:
        steps = [each for each in article if has_steps(each.text) and language.has("how_exactly", view.text)]
        return next(iter([*steps, *found]), None)
    headed = [each for each in article if subject <= set(language.terms(each.text.partition("\n")[0]))]
    # The earlier question alone would find the same article, so the passage must also speak of what is new.
    return next((each for each in (*headed, *found) if subject <= set(language.terms(each.text))), None)
