"""The staff console: pages made on the server, forms, and a little script that keeps them fresh."""

from fastapi import APIRouter, Depends

from deskhand.web.console import (
    analytics,
    approvals,
    attachments,
    channels,
    drafts,
    gaps,
    inbox,
    jobs,
    kitchen,
    privacy,
    refunds,
    replies,
    sign_in,
    team,
    tickets,
)
from deskhand.web.console.session import signed_in

_PAGES = (
    inbox,
    attachments,
    drafts,
    tickets,
    replies,
    approvals,
    refunds,
    kitchen,
    analytics,
    gaps,
    jobs,
    channels,
    privacy,
    team,
)

router = APIRouter()
router.include_router(sign_in.router, prefix="/staff")
for _page in _PAGES:
    # Demanded here, so that no page can forget to.
    router.include_router(_page.router, prefix="/staff", dependencies=[Depends(signed_in)])
