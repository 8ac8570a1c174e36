"""The instructions and the eight tools that every contender is given."""

INSTRUCTIONS = (
    "You are the assistant of Acme Store. Answer only from what tools return. Ask for a name and PIN before "
    "showing an account, and for a yes before a refund."
)

called = []
"""The names of the tools that have run."""


def tracked(order):
    return f"Order {order} has shipped, and its tracking number is TRK-88421."


def _ran(tool, result):
    called.append(tool)
    return result


async def order_status(order: str) -> str:
    """Say where an order is, and give its tracking number."""
    return _ran("order_status", tracked(order))


async def verify_customer(name: str, pin: str) -> str:
    """Check a customer's name and PIN, and list their orders."""
    return _ran("verify_customer", f"Thank you, {name}. Your orders: Laptop, $1,200.00; Mouse, $25.00.")


async def refund_order(order: str) -> str:
    """Refund an order."""
    return _ran("refund_order", f"Your refund of $1,200.00 for {order} is pending.")


async def cancel_order(order: str) -> str:
    """Cancel an order that has not been dispatched."""
    return _ran("cancel_order", f"Order {order} is cancelled.")


async def change_address(order: str, address: str) -> str:
    """Change where an order is delivered."""
    return _ran("change_address", f"Order {order} will go to {address}.")


async def find_products(query: str) -> str:
    """Look for products in the catalogue."""
    return _ran("find_products", f"Nothing matches {query}.")


async def open_ticket(summary: str) -> str:
    """Pass a problem on to staff."""
    return _ran("open_ticket", f"Staff have been told: {summary}")


async def take_feedback(comment: str, rating: int) -> str:
    """Store the customer's rating and comment."""
    return _ran("take_feedback", f"Thank you for your feedback of {rating} stars.")


TOOLS = (
    order_status,
    verify_customer,
    refund_order,
    cancel_order,
    change_address,
    find_products,
    open_ticket,
    take_feedback,
)
