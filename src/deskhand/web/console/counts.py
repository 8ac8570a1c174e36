"""What every console page asks for: the counts on its navigation, and what has just arrived."""

from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from deskhand.office.accounts import digest
from deskhand.office.inbox import Inbox
from deskhand.office.pulse import MOST_COUNTED, Arrival
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter()

_NEWS = {
    "message": ("/inbox/{subject}", "Your customer has written."),
    "queued": ("/inbox/{subject}", "A customer is waiting for a person."),
    "flagged": ("/inbox/{subject}", "{detail}"),
    "draft": ("/inbox/{subject}", "A draft is ready to review."),
    "ticket": ("/tickets/{subject}", "New ticket {subject}."),
    "order": ("/kitchen", "New order {subject}."),
}


@router.get("/counts")
async def counts(desk: TheDesk, member: SignedIn) -> Response:
    pulse = await Inbox(desk, member.name).pulse()
    shown = {name: _shown(count) for name, count in pulse.counts.items()}
    answer = {"counts": shown, "arrivals": [_news(each) for each in pulse.arrivals]}
    return JSONResponse(answer, headers={"Cache-Control": "no-store"})


def _shown(count: int) -> str:
    return f"{MOST_COUNTED - 1}+" if count >= MOST_COUNTED else str(count or "")


def _news(arrival: Arrival) -> dict[str, str]:
    path, text = _NEWS[arrival.kind]
    return {
        "key": digest(repr(arrival))[:16],
        "path": path.format(subject=quote(arrival.subject, safe="")),
        "text": text.format(**vars(arrival)),
    }
