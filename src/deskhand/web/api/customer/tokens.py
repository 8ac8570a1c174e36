"""Getting a conversation's token, and giving it up."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from deskhand.web.api.customer import user_tokens, visits
from deskhand.web.api.customer.access import TheVisit
from deskhand.web.site import TheDesk, language_among

opening, closing = APIRouter(), APIRouter()

MOST_TABLES = 100_000


class Opening(BaseModel):
    model_config = ConfigDict(extra="forbid")

    user_token: str | None = Field(
        None, pattern=r"^[!-~]*$", max_length=4000, description="The site's signed token for its customer."
    )
    resume: bool = Field(False, description="Open that customer's latest conversation, if they have one.")
    table: int | None = Field(None, ge=1, le=MOST_TABLES, description="Where a diner sits.")
    language: str | None = Field(None, max_length=35, description="The language to begin in, such as es.")


class Opened(BaseModel):
    id: str
    token: str


@opening.post("", status_code=201)
async def open_conversation(desk: TheDesk, given: Opening | None = None) -> Opened:
    wiring, wanted = desk.wiring, given or Opening.model_validate({})
    caller = user_tokens.caller_in(wanted.user_token, desk) if wanted.user_token else None
    language = language_among(desk, wanted.language or "")
    visit = await wiring.jot_with_customers(
        lambda db: visits.begin(db, wiring, caller, wanted.table, language, wanted.resume), only="visits"
    )
    return Opened(id=visit.conversation, token=visit.token)


@closing.delete("/token", status_code=204)
async def give_up_token(desk: TheDesk, visit: TheVisit) -> None:
    """The token opens nothing after this. The conversation stays with the desk."""
    await desk.wiring.database.write(lambda db: visits.end(db, visit))
