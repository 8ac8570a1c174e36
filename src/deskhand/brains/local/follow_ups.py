"""Answers "how long does it take?" and "what about express?" from the article under discussion."""

from collections.abc import Sequence
from dataclasses import replace

from deskhand.brains.local import answers, lines, past, sections
from deskhand.brains.local.lines import Question
from deskhand.brains.local.objections import asks, last_question, objected, own_case
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.core.names import Outcome
from deskhand.core.source import Source
from deskhand.core.steps import Reading, Reply, View
from deskhand.knowledge.excerpts import has_steps, points_below, prose
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.wording import subject_of
from deskhand.language import Language, Phrase
from deskhand.language.language import SHORT_TERMS
from deskhand.language.questions import is_question
from deskhand.language.text import sentences

_LEANING_TERMS = 5
_NEW_MATTER, _SURELY_NEW = 0.8, 0.9
_AS_LIKELY = 0.03
_WORTH_LEAVING_FOR = 0.3


def follow_up(view: View, finding: Finding, sorter: Sorter) -> Reply | None:
    cited = past.last_sources(view)
    if not (cited and view.context.state.case.problems):
        return _near_miss(view, finding, sorter)
    if reply := _other_case(view, finding, cited[0], sorter) or objected(view, finding, sorter):
        return reply
    reply = _short_question(view, finding, cited, sorter)
    if finding.kind is Kind.UNKNOWN and (reply is None or reply.outcome is Outcome.DECLINE):
        better = last_question(view, sorter) or _likeliest_section(view, finding, cited[0], sorter)
        return better or own_case(view, sorter) or reply
    return reply


def _likeliest_section(view: View, finding: Finding, source: Source, sorter: Sorter) -> Reply | None:
    """What a search of every article is unsure of is far likelier in the one under discussion."""
    language, shown, said = view.context.language, past.shown(view), finding.noticed.rest
    is_asking = asks(view.text, language)
    is_remark = not is_asking and (not past.was_answered(view) or language.has("will_do", view.text))
    if not said or is_remark or answers.asks_us_to(said, language) or language.has("how_to_reach", said):
        return None
    question = Question.read(said, language)
    best, new = (sections.likeliest(said, source, sorter, each) for each in ((), shown))
    if best and new and new.similarity >= best.similarity - _AS_LIKELY:
        best = new
    if not (best and question.subject and question.is_met_by(best.text)):
        return None
    ending = subject_of(sentences(said)[-1], language)
    is_named = is_asking and bool(ending) and ending <= set(language.terms(prose(best.text)))
    if not (is_named or sections.bears_on(best, sorter)):
        return None
    if best is not new:
        best = lines.closest(question, best, sorter) if is_asking else None
    reading = Reading(why=f"local: follow-up, likeliest in {source.path}")
    if best is None or past.is_repeated(view):
        return None
    return answers.quote_in_doubt(view, best, reading)


def _short_question(view: View, finding: Finding, cited: Sequence[Source], sorter: Sorter) -> Reply | None:
    language = view.context.language
    if not (asked := _asked(finding, language)):
        return None
    question = Question.read(asked, language)
    most = _LEANING_TERMS if _leans(question, language) else SHORT_TERMS
    if len(question.subject) > most or _leaves(question, finding, cited, language):
        return None
    reply = _from_article(view, question, finding, cited, sorter)
    if reply is None:
        return (
            _not_in_article(view, question, finding, cited[0])
            or _near_miss(view, finding, sorter)
            or _unknown(finding, sorter)
        )
    return replace(reply, missed=True) if past.is_repeated(view) else reply


def _asked(finding: Finding, language: Language) -> str:
    """The message from its question on, which may follow a remark: "Done. How do I…"."""
    if is_question(finding.text, language):
        return finding.noticed.rest
    said = sentences(finding.noticed.rest)
    return next((" ".join(said[at:]) for at, each in enumerate(said) if is_question(each, language)), "")


def _other_case(view: View, finding: Finding, source: Source, sorter: Sorter) -> Reply | None:
    is_served = finding.is_convincing and (
        finding.kind is not Kind.ARTICLE or finding.passages[0].score >= _NEW_MATTER
    )
    if is_served or not past.was_answered(view):
        return None
    case = sections.other_case(finding.text, sections.contents(source, sorter), past.shown(view), sorter)
    reading = Reading(why=f"local: other case, article {source.path}")
    return answers.quote_in_doubt(view, case, reading) if case else None


def _unknown(finding: Finding, sorter: Sorter) -> Reply | None:
    """A follow-up leaves out its subject, so the titles that it slightly resembles are there by chance."""
    if finding.kind is not Kind.UNKNOWN or sorter.language.has("how_to_reach", finding.text):
        return None
    likely = [each for each in finding.related if each.score >= _WORTH_LEAVING_FOR]
    return answers.unknown(replace(finding, related=likely), replace(finding.reading(), goes_on=True))


def _near_miss(view: View, finding: Finding, sorter: Sorter) -> Reply | None:
    """An article that is not sure to answer, but has a line with the very detail that is asked for."""
    if finding.kind is not Kind.UNKNOWN or not finding.related:
        return None
    question, source = Question.read(finding.noticed.rest, sorter.language), finding.related[0].source
    if not (question.gives and question.subject):
        return None
    found = lines.answering(question, sections.contents(source, sorter), sorter, loosely=False)
    return answers.quote_in_doubt(view, lines.joined(found), finding.reading()) if found else None


def _not_in_article(view: View, question: Question, finding: Finding, source: Source) -> Reply | None:
    """For a question that is about the article under discussion, and would only be misread elsewhere."""
    language, reading = view.context.language, Reading(why=f"local: follow-up, not in {source.path}")
    is_cut_short = any(points_below(reply, language) for reply in past.shown(view)[:1])
    goes_on = question.subject <= set(language.terms(view.context.state.case.problems[-1]))
    if finding.kind is Kind.UNKNOWN and is_cut_short and (goes_on or language.has("a_list", question.text)):
        said = view.context.say(Phrase("answer.unreadable"))
        return Reply(source.cited(said), sources=(source,), offers_person=True, reading=reading)
    strays = finding.kind is Kind.ARTICLE and not question.is_met_by(finding.passages[0].text)
    if strays and not question.subject:
        return answers.unknown(finding, reading, follows_answer=True)
    return None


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
    article = sections.contents(cited[0], sorter) or found
    reading, leans = Reading(why=f"local: follow-up, article {cited[0].path}"), _leans(question, language)
    seen = [each for each in article if any(each.text in reply for reply in shown)]
    if (leans or len(question.subject) == 1) and seen and answers.asks_us_to(question.text, language):
        return answers.refer_back(view, seen[0], reading)
    is_request = bool(question.subject) and not question.gives and language.has("how", question.text)
    if is_request and leans and (sibling := sections.sibling(question.text, article, shown, sorter)):
        return answers.quote(view, sibling, reading)
    if not question.subject:
        question = replace(question, text=together)
    if best := lines.answering(question, article, sorter, shown, loosely=finding.kind is Kind.UNKNOWN):
        is_narrow = bool(question.gives) or best[0].passage in seen
        return answers.quote(view, lines.joined(best) if is_narrow else best[0].passage, reading)
    passage = _section(question.subject, view, article, found) if leans and not question.gives else None
    return answers.quote_once(view, passage, reading) if passage else None


def _section(
    subject: set[str], view: View, article: Sequence[Passage], found: Sequence[Passage]
) -> Passage | None:
    language = view.context.language
    if not subject:
        steps = [each for each in article if has_steps(each.text) and language.has("how_exactly", view.text)]
        return next(iter([*steps, *found]), None)
    headed = [each for each in article if subject <= set(language.terms(each.text.partition("\n")[0]))]
    headed.sort(key=lambda each: points_below(each.text, language))
    # The earlier question alone would find the same article, so the passage must also speak of what is new.
    return next((each for each in (*headed, *found) if subject <= set(language.terms(each.text))), None)
