"""The customer's own account."""

from deskhand.core.context import Context, Tx
from deskhand.core.replica import require_fresh
from deskhand.core.results import Plan, Result
from deskhand.core.tools import action, tool
from deskhand.language import Phrase
from deskhand.skills.shop.references import verified
from deskhand.skills.shop.service import Shop


@tool(verified=True)
def account_details(ctx: Context) -> Result:
    """Show the name, e-mail address and other details on the customer's account."""
    require_fresh(ctx)
    customer = verified(ctx)
    known = {
        name: value for name in ("name", "email", "phone", "address") if (value := getattr(customer, name))
    }
    lines = [ctx.say(Phrase(f"account.{name}", value=value)) for name, value in known.items()]
    return Result(
        Phrase("account.details", listed="\n".join(lines)) if lines else Phrase("account.empty"), known
    )


def plan_closure(ctx: Context) -> Plan[str]:
    return Plan(verified(ctx).id, Phrase("account.read_back_close"))


@action(plan=plan_closure, verified=True, approval=True)
def close_account(tx: Tx, customer_id: str) -> Result:
    """Close the customer's account."""
    tx.service(Shop).customers.close(tx.db, verified(tx))
    return Result(Phrase("account.closed"))
