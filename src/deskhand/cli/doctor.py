"""`deskhand doctor`"""

import asyncio

import typer

from deskhand.cli.terminal import DeskFolder, open_desk
from deskhand.desk import Desk
from deskhand.folder import Folder
from deskhand.language.text import printable

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


def doctor(folder: DeskFolder) -> None:
    """Check a desk's settings, database, models, articles, examples, tools and tests."""
    if not asyncio.run(_report(open_desk(folder), Folder(folder))):
        raise typer.Exit(1)


async def _report(desk: Desk, folder: Folder) -> bool:
    from deskhand.office.checkup import check_up

    is_well = True
    try:
        async for remark in check_up(desk, folder):
            level = typer.style(f"{remark.level:<8}", fg=_COLOURS[remark.level])
            typer.echo(f"{level} {remark.subject:<9} {printable(remark.text)}")
            is_well &= remark.level != "problem"
    finally:
        await desk.engine.disconnect()
    return is_well
