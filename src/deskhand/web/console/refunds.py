"""Refunds that wait for the goods, or to be paid."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from sqlalchemy import Connection

from deskhand.office import briefs
from deskhand.office.briefs import Payout
from deskhand.office.refunds import Refunds
from deskhand.skills.shop.ledger import Stage
from deskhand.skills.shop.service import Shop
from deskhand.web.console import pages
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk
from deskhand.web.trades import has_shop

router = APIRouter(prefix="/refunds", dependencies=[Depends(has_shop)])

_MOST_SHOWN = 50
_STEPS = ("goods_received", "paid", "not_paid", "taken_over")


async def _refunds(desk: TheDesk, member: SignedIn) -> Refunds:
    return Refunds(desk, member.name)


Post = Annotated[Refunds, Depends(_refunds)]


@router.get("")
async def listing(request: Request, desk: TheDesk, refunds: Post, q: str = "") -> Response:
    pending = await refunds.pending(q)
    by_stage = {stage: [each for each in pending if each.stage is stage] for stage in Stage}

    def read(db: Connection) -> dict[Stage, list[Payout]]:
        return {
            stage: [briefs.payout(db, desk.wiring, each) for each in found[:_MOST_SHOWN]]
            for stage, found in by_stage.items()
        }

    return pages.page(
        request,
        "refunds.html",
        payouts=await desk.wiring.database.read(read),
        counts={stage: len(found) for stage, found in by_stage.items()},
        decisions=await desk.wiring.database.read(lambda db: briefs.decisions(db, _STEPS)),
        has_gateway=desk.wiring.services[Shop].payments is not None,
        q=q,
    )


@router.post("/{which}/received")
async def received(request: Request, refunds: Post, which: str) -> Response:
    await refunds.received(which)
    return pages.go_to(request, "/refunds")


@router.post("/{which}/paid")
async def paid(request: Request, refunds: Post, which: str) -> Response:
    await refunds.paid(which)
    return pages.go_to(request, "/refunds")


@router.post("/{which}/fail")
async def fail(request: Request, refunds: Post, which: str, reason: Annotated[str, Form()] = "") -> Response:
    await refunds.fail(which, reason)
    return pages.go_to(request, "/refunds")


@router.post("/{which}/take-over")
async def take_over(request: Request, refunds: Post, which: str) -> Response:
    await refunds.take_over(which)
    return pages.go_to(request, "/refunds")
