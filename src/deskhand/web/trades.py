"""Routes that only a shop or a restaurant has are not found on any other desk."""

from fastapi import HTTPException

from deskhand.errors import SetupError
from deskhand.office import kitchen
from deskhand.web.site import TheDesk


async def has_shop(desk: TheDesk) -> None:
    if "shop" not in desk.wiring.settings.skills:
        raise HTTPException(404, 'This desk makes no refunds. Add "shop" to skills in desk.toml.')


async def has_kitchen(desk: TheDesk) -> None:
    try:
        kitchen.check_skill(desk)
    except SetupError as error:
        raise HTTPException(404, str(error)) from None
