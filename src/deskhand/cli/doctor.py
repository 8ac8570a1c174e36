"""`deskhand doctor`"""

import asyncio

import typer

from deskhand.cli.terminal import DeskFolder, open_desk
from deskhand.folder import Folder
from deskhand.language.text import printable

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


def doctor(folder: DeskFolder) -> None:
    """Check a desk's settings, database, model, articles, examples, tools and tests."""
    from deskhand.office.checkup import check_up

    desk, is_well = open_desk(folder), True
    for remark in check_up(desk, asyncio.run(desk.sorter()), Folder(folder)):
        level = typer.style(f"{remark.level:<8}", fg=_COLOURS[remark.level])
        typer.echo(f"{level} {remark.subject:<9} {printable(remark.text)}")
        is_well &= remark.level != "problem"
    if not is_well:
        raise typer.Exit(1)
