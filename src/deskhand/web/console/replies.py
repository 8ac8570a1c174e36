"""Saved replies."""

from fastapi import APIRouter, Request, Response

from deskhand.web.console import pages

router = APIRouter()


@router.get("")
@router.get("/replies")
async def listing(request: Request) -> Response:
    return pages.page(request, "replies.html")
