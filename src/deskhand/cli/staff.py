"""What the commands for staff share."""

import asyncio
import getpass
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from deskhand.cli.terminal import open_desk
from deskhand.desk import Desk

T = TypeVar("T")
Post = TypeVar("Post")

Staff = Annotated[
    str | None,
    typer.Option("--as", metavar="NAME", envvar="DESKHAND_STAFF", help="Your name; by default your login."),
]
Because = Annotated[str, typer.Option("--reason", help="What the customer is told.")]


def at_work(
    post: Callable[[Desk, str], Post], folder: Path, staff: str | None, work: Callable[[Post], Awaitable[T]]
) -> T:
    async def run() -> T:
        async with open_desk(folder) as desk:
            await desk.run_due()
            return await work(post(desk, name_of(staff)))

    return asyncio.run(run())


def name_of(staff: str | None) -> str:
    return staff or getpass.getuser()


def age(span: timedelta) -> str:
    minutes = int(span.total_seconds() // 60)
    return (
        f"{minutes} min" if minutes < 120 else f"{minutes // 60} h" if minutes < 2880 else f"{span.days} days"
    )
