"""The `deskhand` command. Each command is a file here, and none of them holds a rule."""

import io
import os
import sys
from typing import Annotated

import typer

from deskhand.cli import (
    approvals,
    audit,
    backup,
    chat,
    demo,
    doctor,
    export,
    import_,
    inbox,
    init,
    jobs,
    keys,
    kitchen,
    logs,
    mail,
    mcp,
    move,
    privacy,
    refunds,
    serve,
    team,
    test,
    triage,
)
from deskhand.cli.terminal import complain
from deskhand.errors import DeskhandError

app = typer.Typer(
    help="A customer-service agent that answers, routes and escalates, and keeps its rules in code.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (init.init, chat.chat, triage.triage, export.export, test.test, doctor.doctor, demo.demo):
    app.command()(command)
for operation in (serve.serve, mcp.mcp, mail.mail, jobs.jobs, backup.backup, move.move):
    app.command()(operation)
app.command()(audit.audit)
app.command("import")(import_.import_)
app.add_typer(inbox.app, name="inbox")
app.add_typer(approvals.app, name="approvals")
app.add_typer(refunds.app, name="refunds")
app.add_typer(kitchen.app, name="kitchen")
app.add_typer(team.app, name="staff")
app.add_typer(keys.app, name="keys")
app.add_typer(privacy.app, name="privacy")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"deskhand {version('deskhand')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Redirected on Windows, or without a locale, the streams could not carry customers' own letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logs.show_briefly()
    try:
        app()
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (DeskhandError, OSError) as error:
        complain(str(error))
        sys.exit(1)
