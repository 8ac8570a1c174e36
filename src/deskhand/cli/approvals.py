"""`deskhand approvals`"""

from typing import Annotated

import typer

from deskhand.cli.staff import Because, Staff, at_work
from deskhand.cli.terminal import AsJson, DeskFolder, print_json, results
from deskhand.core.names import ActionStatus
from deskhand.language.text import printable
from deskhand.office.approvals import Approvals, Request

app = typer.Typer(help="Approve or reject what customers have confirmed.", no_args_is_help=True)

Which = Annotated[str, typer.Argument(metavar="ID", help="The id from the list, or the order's number.")]


@app.command("list")
def list_(folder: DeskFolder, as_json: AsJson = False) -> None:
    """List the requests that wait for a decision, the oldest first."""
    with results() as out:
        requests = at_work(Approvals, folder, None, Approvals.waiting)
        for request in requests:
            if as_json:
                print_json(out, _as_json(request))
            else:
                print(printable(_as_text(request)), end="\n\n", file=out)
        if not (requests or as_json):
            print("Nothing is waiting.", file=out)


@app.command()
def approve(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Approve a request. The rules are checked again, it runs, and the customer is told."""
    at_work(Approvals, folder, staff, lambda approvals: approvals.approve(which))
    print("Approved. The customer has been told.")


@app.command()
def reject(folder: DeskFolder, which: Which, reason: Because = "", staff: Staff = None) -> None:
    """Reject a request. The customer is told."""
    at_work(Approvals, folder, staff, lambda approvals: approvals.reject(which, reason))
    print("Rejected. The customer has been told.")


@app.command()
def settle(
    folder: DeskFolder,
    which: Which,
    happened: Annotated[bool, typer.Option("--happened/--did-not-happen", help="What you found out.")],
    staff: Staff = None,
) -> None:
    """Record how an outside call with an unknown outcome really ended."""
    at_work(Approvals, folder, staff, lambda approvals: approvals.settle(which, happened=happened))
    print("Settled. The customer has been told.")


def _as_json(request: Request) -> dict[str, object]:
    return vars(request) | {
        "customer": request.customer.id if request.customer else None,
        "amount": str(request.amount) if request.amount else None,
        "decide_by": request.decide_by.isoformat(timespec="seconds") if request.decide_by else None,
    }


def _as_text(request: Request) -> str:
    who = f"{request.customer.name} ({request.customer.id})".strip() if request.customer else "a visitor"
    is_unknown = request.status is ActionStatus.UNKNOWN
    need = "Its outcome is unknown: check it, then settle it." if is_unknown else request.why
    deadline = "" if is_unknown else f" Decide by {request.decide_by:%d %b %H:%M} UTC."
    return (
        f"{request.id[:8]}  {request.tool} for {who}, conversation {request.conversation}\n"
        f"  Said yes to: {request.read_back}\n  {need}{deadline}"
    )
