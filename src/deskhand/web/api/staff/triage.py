"""Sorting a message that arrived somewhere else."""

from fastapi import APIRouter

from deskhand.config import Priority
from deskhand.core.names import Outcome
from deskhand.core.source import Source
from deskhand.web.api.staff.shapes import Shown, Writing
from deskhand.web.site import TheDesk

router = APIRouter(tags=["Triage"])


class TriageResult(Shown):
    topic: str | None
    """The best guess, even when unsure. Null on a desk without examples."""

    confidence: float
    sure: bool
    outcome: Outcome

    team: str | None
    """Null unless it needs staff."""

    priority: Priority
    summary: str
    sources: list[Source]


@router.post("/triage")
async def triage_message(desk: TheDesk, message: Writing) -> TriageResult:
    """Says what should become of a message, and does not store it."""
    return TriageResult.model_validate(await desk.triage(message.text))
