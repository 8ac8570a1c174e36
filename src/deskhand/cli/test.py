"""`deskhand test`"""

import asyncio
from textwrap import indent
from typing import TYPE_CHECKING

import typer

from deskhand.cli.terminal import DeskFolder, open_desk
from deskhand.cli.transcript import workings
from deskhand.folder import Folder
from deskhand.language.text import printable

if TYPE_CHECKING:
    from deskhand.office.rehearsal import Performance


def test(folder: DeskFolder) -> None:
    """Play the conversations in tests/*.yaml. The desk's own records are left alone."""
    if not asyncio.run(_play_all(Folder(folder))):
        raise typer.Exit(1)


async def _play_all(folder: Folder) -> bool:
    from deskhand.office.rehearsal import play, read_scripts, script_files
    from deskhand.office.samples import Samples

    desk, samples = open_desk(folder.path), Samples.read(folder.samples)
    scripts = [(file, script) for file in script_files(folder.tests) for script in read_scripts(file)]
    if not scripts:
        print(f"There are no conversations in {folder.tests}.")
    failed = 0
    for file, script in scripts:
        played = await play(desk, script, samples)
        failed += bool(played.differences)
        verdict = typer.style("FAIL", fg="red") if played.differences else typer.style("ok  ", fg="green")
        typer.echo(f"{verdict} {file.relative_to(folder.tests)}: {script.name}")
        if played.differences:
            print(indent(printable(_account(played)), " " * 5), end="\n\n")
    print(f"{len(scripts) - failed} passed, {failed} failed")
    return not failed


def _account(played: "Performance") -> str:
    lines = []
    for exchange, turn in zip(played.script.turns, played.turns, strict=False):
        lines += [f"> {exchange.say}", indent(turn.reply.replace("\n\n", "\n"), "  ")]
    lines += [f"  · {each}" for each in workings(played.turns[-1])]
    return "\n".join([*lines, *(f"✗ {each}" for each in played.differences)])
