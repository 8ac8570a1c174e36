"""`deskhand backup`"""

from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.terminal import DeskFolder
from deskhand.folder import Folder


def backup(
    folder: DeskFolder,
    target: Annotated[Path, typer.Argument(help="A new folder.", show_default=False)],
) -> None:
    """Copy a SQLite desk, even while it runs: its folder, and its records as they stood at one moment."""
    from deskhand.office.safekeeping import back_up

    database = back_up(Folder(folder.absolute()), target)
    print(f"Backed up to {target}, with the records in {database}. Secrets in .env were left out.")
