"""Answers "no, I mean online, not in a shop": the earlier question again, without what was rejected."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from deskhand.brains.local import answers, past, sections
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.lines import HEADING
from deskhand.brains.local.objections import last_question
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.config import Priority
from deskhand.core.events import Event
from deskhand.core.source import Source
from deskhand.core.steps import Reading, Reply, View
from deskhand.knowledge.excerpts import Excerpt, prose
from deskhand.knowledge.index import Admits
from deskhand.knowledge.library import Library
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.wording import CLAUSE_END, subject_of, terms_without
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import with_parts
from deskhand.language.questions import is_question

_LONGEST = 400
_PASSAGES = 3


@dataclass(frozen=True)
class Correction:
    wanted: str
    """The message without its rejection."""

    rejected: frozenset[str]
    """The stems of what our reply spoke of and the customer does not mean."""

    is_lack: bool
    """They are without the thing, so advice for those who have lost it still fits."""

    def rules_out(self, source: Source, part: Excerpt, language: Language) -> bool:
        """Whether an excerpt is about the rejected thing. One mention in passing does not make it so."""
        names = " ".join([source.title, *part.headings])
        if not self.rejected or (self.is_lack and language.has("lacking", names)):
            return False
        counts = Counter(language.terms(f"{names} {names} {prose(part.text)}"))
        return all(counts[term] > 1 for term in self.rejected)


def corrected(view: View, finding: Finding, find: Callable[[str], Finding], sorter: Sorter) -> Reply | None:
    language, latest = view.context.language, past.replies(view)[:1]
    is_about_articles = past.was_answered(view) or view.context.state.misses
    if not (latest and is_about_articles and view.context.state.case.problems and finding.noticed.rest):
        return None
    correction = _read(view, latest[0])
    if correction is None or _is_for_others(view, finding, correction, find):
        return None

    def admits(source: Source, part: Excerpt) -> bool:
        is_refused = part.text in latest[0].text and not correction.rejected
        return not (is_refused or correction.rules_out(source, part, language))

    found = _best_reading(view, correction, admits, sorter)
    is_served = _is_answer(found, view) and not sections.was_sent(found[0], past.shown(view))
    if not is_served and (reply := last_question(view, sorter, correction.rejected)):
        return reply
    if not (correction.rejected or _is_answer(found, view)):
        # The passage may have covered several cases, of which they mean one.
        found = sorter.search(correction.wanted) or found
    why = f"local: correction, not {' '.join(sorted(correction.rejected)) or 'that passage'}"
    if _is_answer(found, view):
        why = f"{why}, article {found[0].source.path} {found[0].score:.2f}"
        if sections.was_sent(found[0], past.shown(view)):
            return answers.after_correction(view, found[0], correction.wanted, Reading(why=why), sorter)
        is_new = is_question(correction.wanted, language) and found[0].source not in past.sources(latest[0])
        return answers.quote(view, found[0], Reading(problem=view.text if is_new else "", why=why))
    if finding.kind in (Kind.TOOL, Kind.TOPIC) or Cue.DID_NOT_HELP in finding.noticed:
        return None
    if not correction.wanted:
        return answers.ask_back(view, "answer.misread", why)
    related = sorter.worth_a_look(found, correction.wanted)
    return answers.unknown(replace(finding, related=related), Reading(why=why))


def _read(view: View, reply: Event) -> Correction | None:
    language = view.context.language
    clauses = [clause for each in CLAUSE_END.split(view.text[:_LONGEST]) if (clause := plain(each))]
    is_marked = language.has("corrects", view.text)
    # A reply that found nothing has no words of its own on the matter.
    spoken_of = f"{prose(reply.text)} {past.previous_message(view) if view.context.state.misses else ''}"
    rejectable = {"denies": set(language.terms(spoken_of)), "lacks": _assumed(view, reply)}
    if is_marked or len(clauses) > 1 or (view.context.state.misses and language.has("a_title", view.text)):
        rejectable["contrasts"] = rejectable["denies"]
    if not is_question(view.text, language) or is_marked:
        rejectable["replaces"] = rejectable["denies"]
    kept, rejected, is_lack = list[str](), set[str](), False
    for clause in clauses:
        kind, found = next(((k, m) for k in rejectable if (m := _find(k, clause, language))), ("", None))
        named = _named(found, language) if found else set()
        if found and not named and kept and (echo := _find("echoes", kept[-1], language)):
            named, kept = _named(echo, language), kept[:-1]
        if found and (meant := named & rejectable[kind]):
            rejected, is_lack, clause = rejected | meant, kind == "lacks", clause[: found.start()]
        kept.append(re.sub(language.marker("corrects"), "", clause))
    wanted = ". ".join(each.strip() for each in kept if terms_without(each, language, "filler"))
    if not wanted and language.has("no_longer", view.text):
        return None
    return Correction(wanted, frozenset(rejected), is_lack) if rejected or (is_marked and wanted) else None


def _assumed(view: View, reply: Event) -> set[str]:
    """What our answer's headings brought up unasked. To lack anything else is only a complaint."""
    language = view.context.language
    names = [*(source.title for source in past.sources(reply)), *HEADING.findall(reply.text)]
    return set(language.terms(" ".join(names))) - set(language.terms(view.context.state.case.problems[-1]))


def _find(kind: str, clause: str, language: Language) -> re.Match[str] | None:
    return with_parts(language.tables["rejections"][kind], {}).search(clause)


def _named(found: re.Match[str], language: Language) -> set[str]:
    thing = found[found.lastindex or 0]
    return subject_of(thing, language) & terms_without(thing, language, "trouble")


def _is_for_others(
    view: View, finding: Finding, correction: Correction, find: Callable[[str], Finding]
) -> bool:
    """Whether a tool or a team should have it, and not just because of the words that it rejects."""
    if finding.kind not in (Kind.TOOL, Kind.TOPIC):
        return False
    topic = view.context.settings.topic(finding.guess.topic if finding.guess else "")
    if topic.priority is Priority.URGENT or not correction.wanted:
        return True
    return find(correction.wanted).kind in (Kind.TOOL, Kind.TOPIC)


def _best_reading(view: View, correction: Correction, admits: Admits, sorter: Sorter) -> list[Passage]:
    """What is wanted is read with the earlier question, unless it is a question with an answer of its own."""
    language = view.context.language
    stands_alone = len(terms_without(correction.wanted, language, "filler")) > 1
    alone = _search(correction.wanted, admits, sorter) if stands_alone else []
    if _is_answer(alone, view) and is_question(correction.wanted, language):
        return alone
    earlier = view.context.state.case.problems[-1].split()
    asked = " ".join(word for word in earlier if correction.rejected.isdisjoint(language.terms(word)))
    # With its subject taken back and none put in its place, the earlier question would match at random.
    if not correction.wanted and (
        len(asked.split()) < len(earlier) or answers.names_nothing(asked, language)
    ):
        return []
    together = _search(f"{asked} {correction.wanted}", admits, sorter)
    return max(together, alone, key=lambda found: found[0].score if found else 0)


def _is_answer(found: Sequence[Passage], view: View) -> bool:
    return bool(found) and found[0].score >= view.context.settings.knowledge.min_score


def _search(question: str, admits: Admits, sorter: Sorter) -> list[Passage]:
    if isinstance(sorter.articles, Library):
        return sorter.articles.search(sorter.mend(question), _PASSAGES, admits)
    return [each for each in sorter.search(question) if admits(each.source, Excerpt((), each.text))]
