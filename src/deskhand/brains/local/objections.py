"""Answers "but I do have it" with something that has not been sent, and hears the question at its end."""

from deskhand.brains.local import answers, lines, past, sections
from deskhand.brains.local.sorter import GOOD_ANSWER, Finding, Kind, Sorter
from deskhand.core.steps import Reading, Reply, View
from deskhand.knowledge.wording import CLAUSE_END, subject_of, terms_without
from deskhand.language import Language
from deskhand.language.questions import is_question
from deskhand.language.text import sentences


def objected(view: View, finding: Finding, sorter: Sorter) -> Reply | None:
    """For a remark whose best match is our answer, since it takes up that answer's words."""
    language, shown = view.context.language, past.shown(view)
    if not (finding.kind is Kind.ARTICLE and past.was_answered(view)):
        return None
    best, remark = finding.passages[0], finding.noticed.rest
    insists = language.has("insists", view.text) and not language.has("negative", view.text)
    if not sections.was_sent(best, shown[:1]):
        is_echo = best.source in past.last_sources(view) and lines.adds_nothing(remark, shown[0], language)
        if not (insists and is_echo):
            return None
    elif reply := last_question(view, sorter):
        return reply
    objects = insists or language.has("protests", view.text) or language.has("negative", view.text)
    if not objects or asks(view.text, language) or language.has("trouble", view.text):
        return None
    article = sections.contents(best.source, sorter)
    if past.is_repeated(view) or sections.other_case(remark, article, shown, sorter):
        return None
    if not insists and sections.sibling(remark, article, shown, sorter):
        return None
    return answers.next_best(
        view, best, remark, Reading(why=f"local: objection to {best.source.path}"), sorter
    )


def last_question(view: View, sorter: Sorter, rejected: frozenset[str] = frozenset()) -> Reply | None:
    """The answer to the end of a message, which the remarks before it would drown in a search."""
    language, said = view.context.language, sentences(view.text)
    clauses = [each for each in CLAUSE_END.split(view.text) if each.strip()]
    if len(clauses) <= 1 or not (is_question(said[-1], language) or is_question(clauses[-1], language)):
        return None
    for ending in dict.fromkeys([*said[1:][-1:], clauses[-1]]):
        subject = subject_of(ending, language)
        if len(subject) <= 1 or subject & rejected:
            continue
        found = sorter.search(ending)
        least = GOOD_ANSWER if ending not in said[-1:] else 0
        if found and found[0].score >= least and not sections.was_sent(found[0], past.shown(view)):
            why = f"local: last question, article {found[0].source.path} {found[0].score:.2f}"
            return answers.quote(view, found[0], Reading(problem=ending, why=why))
    return None


def own_case(view: View, sorter: Sorter) -> Reply | None:
    """For "I never had one, only a…": the earlier question again, among sections that name what they have."""
    language, shown = view.context.language, past.shown(view)
    ending = next((each for each in reversed(CLAUSE_END.split(view.text)) if each.strip()), "")
    if not (language.has("negative", view.text) and language.starts_with("wanted_instead", ending)):
        return None
    named = subject_of(ending, language) & terms_without(ending, language, "wanted_instead")
    asked = f"{view.context.state.case.problems[-1]} {ending}"
    for best in sections.search_unsent(asked, shown, sorter, naming=named) if named else []:
        if best.score >= view.context.settings.knowledge.min_score:
            return answers.quote_in_doubt(
                view, best, Reading(why=f"local: own case, article {best.source.path}")
            )
    return None


def asks(text: str, language: Language) -> bool:
    """Whether any part of it is a question. The "what?" that opens a protest is none."""
    said = [each for each in sentences(text) if language.terms(each)] or [text]
    parts = [*said, *(clause for each in said for clause in CLAUSE_END.split(each)[1:])]
    return language.has("asks_after", text) or any(is_question(each, language) for each in parts)
