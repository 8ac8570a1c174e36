"""What every route is given."""

import re
from typing import Annotated

from fastapi import Depends, Request

from deskhand.desk import Desk


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


TheDesk = Annotated[Desk, Depends(_desk)]


def root_of(request: Request) -> str:
    """The path at which the application is mounted, which every link begins with."""
    return str(request.scope.get("root_path", ""))


def language_among(desk: Desk, *wanted: str) -> str | None:
    """The first of some language tags, such as "fr-CA", that the desk speaks."""
    codes = (re.split(r"[-_;]", tag.strip().lower())[0] for tag in wanted)
    return next((code for code in codes if code in desk.wiring.languages.codes), None)
