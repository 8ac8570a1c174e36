"""`deskhand move`"""

from typing import Annotated

import typer

from deskhand.cli.terminal import DeskFolder
from deskhand.folder import Folder


def move(
    folder: DeskFolder,
    url: Annotated[str, typer.Argument(help="postgresql://user:password@host/name", show_default=False)],
) -> None:
    """Move a stopped SQLite desk's records to an empty PostgreSQL database, and use that from now on."""
    from deskhand.office import safekeeping

    count, others = safekeeping.move(Folder(folder.absolute()), url)
    print(f"Moved {count:,} rows, and set {safekeeping.VARIABLE} in .env.")
    print("The SQLite file is as it was, customers' data included. Delete it once all is well.")
    if others:
        print(f"Move your own tables from it yourself: {', '.join(others)}.")
