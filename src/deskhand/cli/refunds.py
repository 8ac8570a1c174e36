"""`deskhand refunds`"""

from typing import Annotated

import typer

from deskhand.cli.staff import Because, Staff, at_work
from deskhand.cli.terminal import DeskFolder
from deskhand.language.text import printable
from deskhand.office.refunds import Refunds
from deskhand.skills.shop.ledger import Stage

app = typer.Typer(help="See refunds through: goods received, money paid.", no_args_is_help=True)

Which = Annotated[str, typer.Argument(metavar="ID", help="The id from the list, or the order's number.")]

_NEXT_STEP = {
    Stage.AWAITING_GOODS: "waiting for the goods",
    Stage.TO_PAY: "for you to pay",
    Stage.TO_SEND: "queued for the gateway",
    Stage.SENDING: "sent to the gateway, with no answer yet",
    Stage.ACCEPTED: "pending at the gateway",
    Stage.RECALLING: "being taken back from the gateway: do not pay it yet",
    Stage.UNKNOWN: "outcome unknown: check with the gateway",
}


@app.command("list")
def list_(folder: DeskFolder) -> None:
    """List the refunds that have not been paid yet, the oldest first."""
    pending = at_work(Refunds, folder, None, Refunds.pending)
    for refund in pending:
        about = f"order {refund.order}, {refund.items}, customer {refund.customer_id}"
        amount = f"{refund.amount} {refund.amount.currency}"
        print(printable(f"{refund.short_id}  {amount:>14}  {_NEXT_STEP[refund.stage]}: {about}"))
        if refund.note:
            print(printable(f"{'':10}{refund.note}"))
    if not pending:
        print("No refund is pending.")


@app.command()
def received(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Say that the goods are back and unused. The refund can then be paid."""
    at_work(Refunds, folder, staff, lambda refunds: refunds.received(which))
    print("Marked as received. The refund is now due, and the customer has been told.")


@app.command()
def paid(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Say that you have paid a refund."""
    at_work(Refunds, folder, staff, lambda refunds: refunds.paid(which))
    print("Marked as paid. The customer has been told.")


@app.command()
def fail(folder: DeskFolder, which: Which, reason: Because = "", staff: Staff = None) -> None:
    """Say that a refund will not be paid, as when the goods came back used."""
    at_work(Refunds, folder, staff, lambda refunds: refunds.fail(which, reason))
    print("Marked as failed. The customer has been told.")


@app.command("take-over")
def take_over(folder: DeskFolder, which: Which, staff: Staff = None) -> None:
    """Stop sending a refund to the gateway, so that you can pay it by hand."""
    at_work(Refunds, folder, staff, lambda refunds: refunds.take_over(which))
    print("It will not be sent again. Pay it only once the list says that it is for you to pay.")
