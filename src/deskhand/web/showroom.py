"""A sample shop's own page with the widget on it, for `deskhand demo`."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from deskhand.web.markup import TEMPLATES
from deskhand.web.safety.headers import policy
from deskhand.web.site import TheDesk, root_of

router = APIRouter(include_in_schema=False)


@router.get("/shop")
async def shop(request: Request, desk: TheDesk) -> Response:
    text = TEMPLATES.get_template("showroom.html").render(
        name=desk.wiring.settings.name, root=root_of(request)
    )
    return HTMLResponse(text, headers={"Content-Security-Policy": policy(images="'self' data:")})
