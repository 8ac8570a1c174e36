"""Questions that found no answer, and conversations saved as tests."""

from typing import Annotated, Literal
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.core.names import Outcome
from deskhand.errors import InputError
from deskhand.office.insight.answers import LONGEST_TITLE, WrittenAnswer
from deskhand.office.insight.gaps import Gaps
from deskhand.office.insight.grouping import GapStatus
from deskhand.office.insight.saved_tests import LONGEST_NAME, Correction, SavedTests
from deskhand.web.console import pages
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/gaps")


async def _gaps(desk: TheDesk, member: SignedIn) -> Gaps:
    return Gaps(desk, member.name)


Post = Annotated[Gaps, Depends(_gaps)]
Text = Annotated[str, Form()]


@router.get("")
async def listing(
    request: Request, gaps: Post, status: GapStatus = GapStatus.OPEN, page: int = 1
) -> Response:
    return pages.page(request, "gaps.html", found=await gaps.page(status, page), shown=status, number=page)


@router.get("/test/{conversation:path}")
async def propose_test(
    request: Request, desk: TheDesk, member: SignedIn, conversation: str, saved: str = ""
) -> Response:
    tests = SavedTests(desk, member.name)
    return pages.page(
        request,
        "saved_test.html",
        conversation=conversation,
        proposal=await tests.propose(conversation),
        saved=saved if await tests.has(saved) else "",
        longest_name=LONGEST_NAME,
    )


@router.post("/test/{conversation:path}")
async def save_test(
    request: Request,
    desk: TheDesk,
    member: SignedIn,
    conversation: str,
    say: Annotated[list[str], Form()],
    outcome: Annotated[list[Outcome | Literal["any"]], Form()],
    reply_has: Annotated[list[str], Form()],
    name: Text = "",
) -> Response:
    if not len(say) == len(outcome) == len(reply_has):
        raise InputError("Each turn needs a message, an outcome and what its reply has.")
    outcomes = [None if each == "any" else each for each in outcome]
    corrections = list(map(Correction, say, outcomes, reply_has))
    path = await SavedTests(desk, member.name).save(conversation, name, corrections)
    return pages.go_to(request, f"/gaps/test/{quote(conversation, safe='')}?{urlencode({'saved': path})}")


@router.get("/{gap}")
async def one(request: Request, gaps: Post, gap: int) -> Response:
    found = await gaps.get(gap)
    return pages.page(
        request,
        "gap.html",
        gap=found,
        trials=await gaps.trials(found),
        written=await gaps.written(found),
        topics=await gaps.topics(),
        can_answer=gaps.can_answer,
        longest_title=LONGEST_TITLE,
    )


@router.post("/{gap}/answer")
async def answer(
    request: Request, gaps: Post, gap: int, title: Text = "", text: Text = "", questions: Text = ""
) -> Response:
    await gaps.answer(gap, WrittenAnswer(title, text, questions.splitlines()))
    return pages.go_to(request, f"/gaps/{gap}")


@router.post("/{gap}/topic")
async def teach(request: Request, gaps: Post, gap: int, topic: Text = "", questions: Text = "") -> Response:
    await gaps.teach(gap, topic, questions.splitlines())
    return pages.go_to(request, f"/gaps/{gap}")


@router.post("/{gap}/dismiss")
async def dismiss(request: Request, gaps: Post, gap: int) -> Response:
    await gaps.dismiss(gap)
    return pages.go_to(request, "/gaps")


@router.post("/{gap}/reopen")
async def reopen(request: Request, gaps: Post, gap: int) -> Response:
    await gaps.reopen(gap)
    return pages.go_to(request, f"/gaps/{gap}")
