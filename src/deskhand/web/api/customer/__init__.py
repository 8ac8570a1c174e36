"""What a customer's browser or application may do."""

from fastapi import APIRouter, Depends

from deskhand.web.api.customer import access, files, messages, stream, tokens

PATH = "/conversations"

router = APIRouter(
    tags=["Conversations"],
    dependencies=[Depends(access.given_a_place, scope="function"), Depends(access.admitted)],
)
router.include_router(tokens.opening, prefix=PATH)
for _routes in (messages.router, stream.router, files.router, tokens.closing):
    # Demanded here, so that no route can forget to.
    router.include_router(_routes, prefix=f"{PATH}/{{id}}", dependencies=[Depends(access.visit)])
