"""Analytics, gaps, and conversations saved as tests."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from deskhand.core.names import Outcome
from deskhand.office.insight.answers import WrittenAnswer
from deskhand.office.insight.gap_list import Gap
from deskhand.office.insight.gaps import LAST_PAGE, GapPage, Gaps, Trial
from deskhand.office.insight.grouping import GapStatus
from deskhand.office.insight.period import Span
from deskhand.office.insight.report import Report, report
from deskhand.office.insight.saved_tests import Correction, Proposal, SavedTests
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(tags=["Insight"])


async def _gaps(desk: TheDesk, holder: KeyHolder) -> Gaps:
    return Gaps(desk, holder.name)


Post = Annotated[Gaps, Depends(_gaps)]


class GapAnswer(Given):
    title: str

    text: str
    """Markdown."""

    questions: list[str] = []
    """Ways of asking for it, which search matches and customers are not shown."""


class GapTopic(Given):
    topic: str

    questions: list[str]
    """They are added to examples.csv."""


class GapDetail(Shown):
    gap: Gap

    trials: list[Trial]
    """What each of its questions would get now."""

    answer: WrittenAnswer | None

    topics: list[str]
    """Those that it can be given."""


class TurnToTest(Given):
    say: str

    outcome: Outcome | None = None
    """Left out, any outcome passes."""

    reply_has: str = ""


class NewTest(Given):
    conversation: str
    name: str | None = None

    turns: list[TurnToTest] = []
    """In place of the conversation's own, from the first on. Left out, it is saved as it happened."""


class SavedTest(Shown):
    path: str
    """Within the desk's folder."""


@router.get("/analytics")
async def read_analytics(desk: TheDesk, days: Span = Span.MONTH) -> Report:
    return await report(desk, days)


@router.get("/gaps")
async def list_gaps(
    gaps: Post, status: GapStatus = GapStatus.OPEN, page: Annotated[int, Query(ge=1, le=LAST_PAGE)] = 1
) -> GapPage:
    """Unanswered questions, grouped by meaning. The most asked come first."""
    return await gaps.page(status, page)


@router.get("/gaps/{gap}")
async def read_gap(gaps: Post, gap: int) -> GapDetail:
    return await _detail(gaps, await gaps.get(gap))


@router.post("/gaps/{gap}/answer")
async def answer_gap(gaps: Post, gap: int, answer: GapAnswer) -> GapDetail:
    """Saves an article, from which the next message is answered. Sent again, it replaces that article."""
    return await _detail(
        gaps, await gaps.answer(gap, WrittenAnswer(answer.title, answer.text, answer.questions))
    )


@router.post("/gaps/{gap}/topic")
async def correct_topic(gaps: Post, gap: int, given: GapTopic) -> GapDetail:
    """The topics are learnt again before this returns."""
    return await _detail(gaps, await gaps.teach(gap, given.topic, given.questions))


@router.post("/gaps/{gap}/dismiss")
async def dismiss_gap(gaps: Post, gap: int) -> Gap:
    return await gaps.dismiss(gap)


@router.post("/gaps/{gap}/reopen")
async def reopen_gap(gaps: Post, gap: int) -> Gap:
    return await gaps.reopen(gap)


@router.get("/tests/proposal")
async def propose_test(desk: TheDesk, holder: KeyHolder, conversation: str) -> Proposal:
    """The test that a conversation would make. Nothing is saved."""
    return await SavedTests(desk, holder.name).propose(conversation)


@router.post("/tests", status_code=201)
async def save_test(desk: TheDesk, holder: KeyHolder, test: NewTest) -> SavedTest:
    """Writes a new file for `deskhand test`."""
    corrections = [Correction(turn.say, turn.outcome, turn.reply_has) for turn in test.turns]
    return SavedTest(path=await SavedTests(desk, holder.name).save(test.conversation, test.name, corrections))


async def _detail(gaps: Gaps, gap: Gap) -> GapDetail:
    return GapDetail(
        gap=gap, trials=await gaps.trials(gap), answer=await gaps.written(gap), topics=await gaps.topics()
    )
