"""The shop's tools."""

from deskhand.skills.shop.account import account_details, close_account
from deskhand.skills.shop.catalogue import find_products
from deskhand.skills.shop.dispatch import change_address, exchange_item, order_history, order_status
from deskhand.skills.shop.refunding import cancel_order, check_return, refund_order, refund_status

TOOLS = (
    order_status,
    order_history,
    refund_order,
    check_return,
    refund_status,
    cancel_order,
    change_address,
    exchange_item,
    find_products,
    account_details,
    close_account,
)
