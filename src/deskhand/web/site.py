"""What every route is given."""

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
