"""`deskhand audit`"""

from typing import Annotated

import typer

from deskhand.cli.terminal import DeskFolder, results
from deskhand.folder import Folder
from deskhand.office.privacy import trail
from deskhand.store import open_database


def audit(
    folder: DeskFolder,
    head: Annotated[
        str | None, typer.Option(help="One that this command printed earlier. It must still be in the trail.")
    ] = None,
) -> None:
    """Check that the audit trail has not been tampered with, and print its head."""
    noted = None if head is None else trail.Head.read(head)
    # Not the whole desk, since a backup has no secrets.
    with results() as out, open_database(Folder(folder.absolute()).settings()).reading() as db:
        if present := trail.verify(db, noted):
            print(present, file=out)
        print(
            "The audit trail is intact. Keep this head elsewhere." if present else "The audit trail is empty."
        )
