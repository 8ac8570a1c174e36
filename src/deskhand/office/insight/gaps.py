"""Staff at work on the questions that found no answer."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from deskhand.brains.local.sorter import Kind, Sorter
from deskhand.brains.local.triage import opening_tools
from deskhand.config.settings import topic_key
from deskhand.core import audit
from deskhand.core.state import State
from deskhand.desk import Desk
from deskhand.edits import ARTICLES, EXAMPLES
from deskhand.errors import Conflict, InputError, nearest
from deskhand.knowledge.classifier import NONE, Example
from deskhand.knowledge.examples import language_file, with_examples
from deskhand.language.text import printable, shorten
from deskhand.office import files
from deskhand.office.articles import Articles
from deskhand.office.insight import answers, gap_list, review
from deskhand.office.insight.answers import WrittenAnswer
from deskhand.office.insight.gap_list import LONGEST_QUESTION, Gap
from deskhand.office.insight.grouping import GapStatus
from deskhand.office.privacy import quotations
from deskhand.office.staff import Staff
from deskhand.store.tables.insight import gaps

MOST_QUESTIONS = 30
LAST_PAGE = 1_000_000


@dataclass(frozen=True)
class GapPage:
    gaps: Sequence[Gap]
    counts: Mapping[GapStatus, int]
    has_more: bool

    is_complete: bool
    """False while a backlog of turns is still to be read. Each page that is asked for reads more of it."""


@dataclass(frozen=True)
class Trial:
    """What the desk would make of a question now. At most one of the three is set."""

    question: str
    article: str | None = None
    topic: str | None = None
    tool: str | None = None


class Gaps(Staff):
    def __init__(self, desk: Desk, staff: str) -> None:
        super().__init__(desk, staff)
        self._desk, self._articles = desk, Articles(desk, staff)

    @property
    def can_answer(self) -> bool:
        return self._articles.can_write

    async def page(self, status: GapStatus = GapStatus.OPEN, number: int = 1) -> GapPage:
        if not 0 < number <= LAST_PAGE:
            raise InputError(f"Pages are numbered from 1 to {LAST_PAGE:,}.")
        is_complete = await review.catch_up(self._desk)
        found, counts = await self._wiring.database.read(
            lambda db: (gap_list.page(db, status, number), gap_list.counts(db))
        )
        return GapPage(found, counts, counts[status] > number * gap_list.PAGE_SIZE, is_complete)

    async def get(self, gap: int) -> Gap:
        return await self._wiring.database.read(lambda db: gap_list.get(db, gap))

    async def topics(self) -> list[str]:
        """Those that a question can be given. A desk without examples.csv has none."""
        if self._desk.engine.sorters.examples_file is None:
            return []
        learnt = (await self._desk.engine.sorter()).topics.topics
        spelt = {topic_key(name): name for name in (*self._wiring.settings.topics, *learnt)}
        return [*sorted(name for key, name in spelt.items() if key != NONE), NONE]

    async def trials(self, gap: Gap) -> list[Trial]:
        """The local brain's reading of each of its questions. No model is asked, and nothing is run."""
        sorter = await self._desk.engine.sorter(self._wiring.languages[gap.language])
        return await asyncio.to_thread(lambda: [self._trial(each.text, sorter) for each in gap.questions])

    async def written(self, gap: Gap) -> WrittenAnswer | None:
        folder = self._desk.engine.sorters.articles_folder
        return await asyncio.to_thread(answers.read, folder / gap.article) if folder and gap.article else None

    async def answer(self, gap: int, answer: WrittenAnswer) -> Gap:
        """Saves an article. Answering the same gap again replaces it."""
        found = await self.get(gap)
        checked = WrittenAnswer(printable(answer.title), answer.text, _checked(answer.questions))
        text = answers.as_markdown(checked, found.language)
        path = found.article or files.unused(
            f"answers/{found.id}-{files.stem_for(checked.title, 'answer')}.md", await self._articles.paths()
        )
        await self._wiring.database.write(
            lambda db: quotations.note_questions(db, found, ARTICLES, path, checked.questions)
        )
        await self._articles.save(path, text)
        return await self._mark(gap, GapStatus.CLOSED, article=path)

    async def teach(self, gap: int, topic: str, questions: Sequence[str]) -> Gap:
        """Adds examples of a topic, and learns the topics again."""
        file = self._examples_file((found := await self.get(gap)).language)
        name = await self._known_topic(topic)
        examples = [Example(text, name) for text in _checked(questions)]
        if not examples:
            raise InputError("Give at least one question as an example of the topic.")

        def add(db: Connection) -> None:
            self._desk.engine.edits.catch_up(db)
            self._desk.engine.edits.write(db, file, with_examples(file, examples).encode())
            quotations.note_questions(db, found, EXAMPLES, file.name, [each.text for each in examples])

        # Within a transaction, so that two colleagues cannot write over each other's rows.
        await self._wiring.database.write(add)
        await self._desk.engine.sorters.relearn_topics()
        return await self._mark(gap, GapStatus.CLOSED, topic=name)

    async def dismiss(self, gap: int) -> Gap:
        return await self._mark(gap, GapStatus.DISMISSED)

    async def reopen(self, gap: int) -> Gap:
        """Its article and its examples stay."""
        return await self._mark(gap, GapStatus.OPEN)

    def _trial(self, question: str, sorter: Sorter) -> Trial:
        ctx = self._wiring.speaking(sorter.language.code).context("", None, State())
        finding = sorter.find(question, opening_tools(self._wiring), ctx)
        if finding.kind is Kind.ARTICLE:
            return Trial(question, article=finding.passages[0].source.path)
        if finding.kind in (Kind.TOPIC, Kind.NOT_HANDLED) and finding.guess:
            return Trial(question, topic=finding.guess.topic)
        return Trial(
            question, tool=finding.pick.tool.name if finding.kind is Kind.TOOL and finding.pick else None
        )

    async def _known_topic(self, topic: str) -> str:
        known = {topic_key(name): name for name in await self.topics()}
        if topic_key(topic) not in known:
            shown = shorten(printable(topic), 60)
            raise InputError(f"There is no topic '{shown}'. {nearest(shown, known.values())}")
        return known[topic_key(topic)]

    def _examples_file(self, language: str) -> Path:
        file = self._desk.engine.sorters.examples_file
        if file is None:
            raise Conflict("This desk has no examples.csv, so it has no topics to correct.")
        return file if language == self._wiring.languages.own.code else language_file(file, language)

    async def _mark(self, gap: int, status: GapStatus, **remedy: str) -> Gap:
        def work(db: Connection) -> Gap:
            now, is_open = self._wiring.clock(), status is GapStatus.OPEN
            closing = {"closed_by": None if is_open else self._staff, "closed_at": None if is_open else now}
            known = gaps.c.id == gap_list.get(db, gap).id
            db.execute(gaps.update().where(known), {"status": status, **closing, **remedy})
            audit.enter_change(db, str(gap), f"gap_{status}", audit.staff(self._staff), now, "knowledge")
            return gap_list.get(db, gap)

        # A question from before the remedy, if read after it, would open the same gap again.
        await review.catch_up(self._desk)
        return await self._wiring.database.write(work)


def _checked(questions: Sequence[str]) -> list[str]:
    lines = dict.fromkeys(" ".join(printable(each).split()) for each in questions)
    kept = [line for line in lines if line]
    if len(kept) > MOST_QUESTIONS or any(len(line) > LONGEST_QUESTION for line in kept):
        raise InputError(f"Give at most {MOST_QUESTIONS} questions, of {LONGEST_QUESTION} characters each.")
    return kept
