"""`deskhand init`"""

import shlex
from typing import Annotated

import typer

from deskhand.cli.terminal import DeskFolder


def init(
    folder: DeskFolder,
    template: Annotated[
        str,
        typer.Option(
            help="saas: articles, tickets and staff. shop: orders and refunds too. "
            "restaurant: a menu and food orders. faq: articles only."
        ),
    ] = "saas",
    empty: Annotated[bool, typer.Option("--empty", help="No sample articles, examples or records.")] = False,
    name: Annotated[str, typer.Option(help="The business's name.")] = "",
    contact: Annotated[str, typer.Option(help="How to reach a person, such as an e-mail address.")] = "",
) -> None:
    """Write a working desk into a folder."""
    from deskhand.office.samples import MENU_FILE
    from deskhand.office.starters import create

    create(folder, template, empty=empty, name=name, contact=contact)
    print(f"Made a {template} desk in {folder}. Next:")
    if empty:
        print(f"  Copy your help articles into {folder / 'knowledge'}")
    if empty and template == "restaurant":
        menu = shlex.quote(str(folder / MENU_FILE))
        print(f"  Fill in {menu}, then: deskhand import {shlex.quote(str(folder))} menu {menu}")
    if empty and not (name and contact):
        print(f"  Set name and contact in {folder / 'desk.toml'}")
    print(f"  deskhand chat {shlex.quote(str(folder))}")
