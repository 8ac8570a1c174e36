"""What an application or a connector may put in place of the desk's own records and services."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypedDict, get_args

from deskhand.config import Settings
from deskhand.connectors.connector import Connector
from deskhand.connectors.help_desk.protocol import HelpDesk
from deskhand.core.customers import Customers, OwnCustomers
from deskhand.core.news import Listeners
from deskhand.core.replica import Replica
from deskhand.errors import SetupError, nearest
from deskhand.skills.restaurant.point_of_sale import PointOfSale
from deskhand.skills.restaurant.service import Menus
from deskhand.skills.restaurant.steps import OrderSteps
from deskhand.skills.shop import references
from deskhand.skills.shop.orders import Orders, OwnOrders
from deskhand.skills.shop.products import OwnProducts, Products
from deskhand.skills.shop.service import Payments, Shop


class Plugs(TypedDict, total=False):
    customers: Customers | None
    orders: Orders | None
    payments: Payments | None
    order_steps: OrderSteps | None
    point_of_sale: PointOfSale | None
    help_desk: HelpDesk | None


_KINDS: dict[str, type] = {name: get_args(hint)[0] for name, hint in Plugs.__annotations__.items()}


def plugs_among(defined: Mapping[str, Any]) -> dict[str, Any]:
    """Those in tools.py, where `orders` may just as well name a module or a list."""
    return {name: defined[name] for name, kind in _KINDS.items() if isinstance(defined.get(name), kind)}


def checked_plugs(given: Mapping[str, Any]) -> dict[str, Any]:
    for name, plug in given.items():
        if name not in _KINDS:
            raise TypeError(f"A desk takes no argument '{name}'. {nearest(name, _KINDS)}")
        if plug is not None and not isinstance(plug, _KINDS[name]):
            raise SetupError(f"{name}: {plug!r} lacks a method of deskhand.{_KINDS[name].__name__}.")
    return {name: plug for name, plug in given.items() if plug is not None}


def plugged_in(
    settings: Settings, menus: Menus, connectors: Sequence[Connector], own: Mapping[str, Any]
) -> dict[str, Any]:
    """The fields of a `Wiring` that say where records are kept."""
    plugs = _one_of_each(connectors, own)
    shop = Shop(
        plugs.get("customers", OwnCustomers()), plugs.get("orders", OwnOrders()), plugs.get("payments")
    )
    services = {
        Shop: shop,
        Products: plugs.get("products", OwnProducts()),
        Replica: plugs.get("replica"),
        Menus: menus,
        OrderSteps: plugs.get("order_steps", OrderSteps()),
        PointOfSale: plugs.get("point_of_sale"),
        Listeners: Listeners(each.listener for each in connectors if each.listener),
    }
    owns = partial(references.owns, shop) if "shop" in settings.skills else None
    return {"customers": shop.customers, "services": services, "owns": owns}


def _one_of_each(connectors: Sequence[Connector], own: Mapping[str, Any]) -> dict[str, Any]:
    """With two sources of a kind, a refund could be paid by the one that was not meant."""
    plugs, sources = dict(own), dict.fromkeys(own, "your code")
    for connector in connectors:
        for name, plug in connector.plugs.items():
            if name in plugs:
                raise SetupError(f"Both {sources[name]} and [{connector.name}] give {name}. Keep one.")
            plugs[name], sources[name] = plug, f"[{connector.name}]"
    return plugs
