"""Shopify as the source of customers, products and orders, and as the way to refund and cancel them."""

from functools import partial

from deskhand.config import Settings
from deskhand.connectors.connector import Caution, Connector, Secrets, secret
from deskhand.connectors.shopify import catalogue
from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.gateway import Gateway
from deskhand.connectors.shopify.records import StoreCustomers, StoreOrders
from deskhand.connectors.shopify.replica import StoreReplica
from deskhand.connectors.shopify.shapes import Shape
from deskhand.core.invoke import invoke
from deskhand.core.results import Refused
from deskhand.core.wiring import Wiring
from deskhand.errors import SetupError
from deskhand.skills.shop import cancelling

# A customer is waiting for most calls.
_LONGEST_CALL_SECONDS = 10
_SCOPES = ("read_customers", "read_products", "write_orders")
_SET_UP = "query SetUp { shop { name currencyCode } app: currentAppInstallation { accessScopes { handle } } }"


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    if (own := settings.shopify) is None:
        return []
    if "shop" not in settings.skills:
        raise SetupError('[shopify] gives a shop its records. Add "shop" to skills, or remove it.')
    what = "client secret" if own.client_id else "access token"
    key = secret(secrets, own.secret_env, f"the {what} of your Shopify app")
    if not (key.isascii() and key.isprintable()):
        raise SetupError(f"{own.secret_env} has characters that no {what} of Shopify's has.")
    api = Api(own, key, min(settings.limits.tool_seconds, _LONGEST_CALL_SECONDS))
    products = catalogue.Catalogue(api)
    plugs = {
        "customers": StoreCustomers(),
        "orders": StoreOrders(api),
        "payments": Gateway(api),
        "products": products,
        "replica": StoreReplica(api, products),
    }
    handlers = {catalogue.JOB: products.copy, cancelling.JOB: cancelling.carry_out}
    return [Connector("shopify", partial(_check, api), plugs, handlers)]


class _Scope(Shape):
    handle: str


class _App(Shape):
    access_scopes: list[_Scope]


class _Shop(Shape):
    name: str
    currency_code: str


class _SetUp(Shape):
    shop: _Shop
    app: _App


async def _check(api: Api, wiring: Wiring) -> str:
    found: _SetUp = await invoke(partial(api.ask, _SetUp, _SET_UP), None)
    granted = {each.handle for each in found.app.access_scopes}
    granted |= {each.replace("write_", "read_") for each in granted}
    if missing := [each for each in _SCOPES if each not in granted]:
        raise Refused(f"The app lacks {', '.join(missing)}. Add that to its scopes, and install it again.")
    cautions = []
    if "read_all_orders" not in granted:
        cautions.append("without read_all_orders, orders older than 60 days cannot be found")
    if found.shop.currency_code != wiring.settings.currency:
        cautions.append(f"the store's currency is {found.shop.currency_code}, and the desk's is not")
    said = "; ".join([f"the app can read {found.shop.name}, and refund and cancel its orders", *cautions])
    return Caution(said) if cautions else said
