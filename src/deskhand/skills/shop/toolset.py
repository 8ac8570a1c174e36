"""The shop's tools."""

from deskhand.skills.shop.account import account_details, close_account
from deskhand.skills.shop.catalogue import find_products
from deskhand.skills.shop.dispatch import change_address, exchange_item
from deskhand.skills.shop.eligibility import check_return, return_rules
from deskhand.skills.shop.progress import refund_status
from deskhand.skills.shop.refunding import cancel_order, refund_order
from deskhand.skills.shop.tracking import order_history, order_status

TOOLS = (
    order_status,
    order_history,
    refund_order,
    check_return,
    return_rules,
    refund_status,
    cancel_order,
    change_address,
    exchange_item,
    find_products,
    account_details,
    close_account,
)
