"""Who holds the API key that a request came with."""

from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from deskhand.office import accounts
from deskhand.office.accounts import Member
from deskhand.web.site import TheDesk

_BEARER = HTTPBearer(scheme_name="ApiKey", description="A key from `deskhand keys add`.", auto_error=False)


async def key_holder(
    desk: TheDesk, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> Member:
    database = desk.wiring.database
    holder = await database.read(lambda db: accounts.with_key(db, given.credentials)) if given else None
    if holder is None:
        message = 'Send an API key as "Authorization: Bearer dk_...". `deskhand keys add` makes one.'
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    return holder


KeyHolder = Annotated[Member, Depends(key_holder)]


async def admin_key(holder: KeyHolder) -> Member:
    if not holder.is_admin:
        raise HTTPException(403, "That needs an admin's key.")
    return holder


AdminKey = Annotated[Member, Depends(admin_key)]
