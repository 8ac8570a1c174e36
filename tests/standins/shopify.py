"""Shopify's Admin GraphQL API as it documents it: tokens, scopes, query costs, paging and idempotency."""

import re
import time
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

import graphql
from pydantic.alias_generators import to_snake
from standins.server import Answer, StandIn
from standins.shopify_records import Customer, Order, Transaction, Variant, gid, page

CLIENT_ID, SECRET, PERMANENT_TOKEN = "client-1", "shpss_standin", "shpat_permanent"
GRANT, ANY = "POST /admin/oauth/access_token", "POST /admin/api/"

_SCHEMA = graphql.build_schema(Path(__file__).with_suffix(".graphql").read_text())
_TOKEN_LIFE, _KEY_LIFE = timedelta(seconds=86399), timedelta(hours=24)
_MOST_POINTS = 1000
_SCOPES = {
    "customerByIdentifier": "read_customers",
    "order": "read_orders",
    "orders": "read_orders",
    "productVariants": "read_products",
    "nodes": "read_products",
    "refundCreate": "write_orders",
    "orderCancel": "write_orders",
}


def asking(field):
    """A pattern for the calls of one top-level field."""
    return lambda request: request.matches(ANY) and f" {field}(" in request.json["query"]


REFUND, CANCEL, ORDER, ORDERS = map(asking, ("refundCreate", "orderCancel", "order", "orders"))
CUSTOMER, VARIANTS = asking("customerByIdentifier"), asking("productVariants")


def error(code, message="", **more):
    """GraphQL's errors come with status 200."""
    return Answer(200, {"errors": [{"message": message, "extensions": {"code": code}}], **more})


def user_error(message):
    return Answer(200, {"data": {"refundCreate": {"refund": None, "userErrors": [{"message": message}]}}})


class Shopify(StandIn):
    """Its tokens, keys and orders age by `clock`."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.secret, self.currency = clock, SECRET, "USD"
        self.scopes = {"read_customers", "read_products", "write_orders", "read_all_orders"}
        self.customers, self.orders, self.variants = [], [], []
        self.refund_status, self.cancels_at_once, self.is_down = "SUCCESS", True, False
        self.tokens, self._kept = {PERMANENT_TOKEN: None}, {}
        self.budget(10**6, 10**6)

    def add_customer(self, number, name, email, **more):
        self.customers.append(Customer(gid("Customer", number), *name.split(), email, **more))
        return self.customers[-1]

    def add_order(self, name, buyer, *lines, days_ago=2, payments=None, **more):
        """`buyer` is a customer, or a guest's address. It is paid in full unless `payments` are given."""
        who = {"email": buyer} if isinstance(buyer, str) else {"customer": buyer, "email": buyer.email}
        order = Order(name, list(lines), self.clock() - timedelta(days=days_ago), **who | more)
        order.transactions = [Transaction(order.total_price_set)] if payments is None else payments
        self.orders.append(order)
        return order

    def add_variant(self, *arguments, **more):
        self.variants.append(Variant(*arguments, **more))
        return self.variants[-1]

    def budget(self, points, restored_each_second):
        self._points, self._rate, self._counted_at = points, restored_each_second, self._seconds()

    def answer(self, request):
        if self.is_down:
            return Answer(503, b"<html>Service Unavailable</html>")
        if request.matches(GRANT):
            return self._grant(request.form)
        if not re.fullmatch(r"/admin/api/\d{4}-(01|04|07|10)/graphql\.json", request.path):
            return Answer(404, {"errors": "Not Found"})
        until = self.tokens.get(request.headers["X-Shopify-Access-Token"], self.clock())
        if until and until <= self.clock():
            return Answer(401, {"errors": "[API] Invalid API key or access token"})
        return self._run(request.json["query"], request.json["variables"])

    def _grant(self, form):
        if form != {"grant_type": "client_credentials", "client_id": CLIENT_ID, "client_secret": self.secret}:
            return Answer(400, {"error": "invalid_client"})
        token = f"shpat_{len(self.requests)}"
        self.tokens[token] = self.clock() + _TOKEN_LIFE
        granted = {"access_token": token, "scope": ",".join(self.scopes), "expires_in": _TOKEN_LIFE.seconds}
        return Answer(200, granted)

    def _run(self, query, variables):
        """The most that a query could cost must be in the budget, and only what it did cost is taken."""
        document, price = _read(query)
        now = self._seconds()
        self._points = min(self._points + (now - self._counted_at) * self._rate, max(self._points, 2000))
        self._counted_at = now
        status = {"currentlyAvailable": int(self._points), "restoreRate": self._rate}
        extensions = {"cost": {"requestedQueryCost": price, "throttleStatus": status}}
        if price > self._points:
            return error("THROTTLED", "Throttled", extensions=extensions)
        result = graphql.execute_sync(
            _SCHEMA,
            document,
            variable_values=variables,
            field_resolver=self._resolve,
            type_resolver=lambda *_: "ProductVariant",
        )
        assert all(each.extensions for each in result.errors or ()), result.errors
        self._points -= min(price, repr(result.data).count("{"))
        return Answer(200, result.formatted | {"extensions": extensions})

    def _seconds(self):
        return time.monotonic() + self.clock().timestamp()

    def _resolve(self, source, info, **arguments):
        name, kind = to_snake(info.field_name), graphql.get_named_type(info.return_type).name
        arguments = {to_snake(key): value for key, value in arguments.items()}
        if source is None:
            self._check_scope(info.field_name)
            return getattr(self, f"_{name}")(info, **arguments)
        value = source[name] if isinstance(source, dict) else getattr(source, name)
        if isinstance(source, Order):
            self._paid_in = source.presentment_currency_code
        if kind == "MoneyBag":
            return {"presentment_money": {"amount": str(Decimal(value)), "currency_code": self._paid_in}}
        if kind == "MailingAddress":
            return value and {"formatted": value}
        if isinstance(value, datetime):
            return value.isoformat().replace("+00:00", "Z")
        return value(**arguments) if callable(value) else value

    def _check_scope(self, field):
        needed = _SCOPES.get(field)
        if needed and not {needed, needed.replace("read_", "write_")} & self.scopes:
            message = f"Access denied for {field} field."
            raise graphql.GraphQLError(message, extensions={"code": "ACCESS_DENIED"})

    def _shop(self, _):
        return {"name": "Acme", "currency_code": self.currency}

    def _current_app_installation(self, _):
        return {"access_scopes": [{"handle": each} for each in self.scopes]}

    def _customer_by_identifier(self, _, identifier):
        [wanted] = identifier.values()
        return next(
            (each for each in self.customers if wanted in (each.id, (each.email or "").lower())), None
        )

    def _visible(self):
        since = self.clock() - timedelta(days=10**4 if "read_all_orders" in self.scopes else 60)
        return [each for each in self.orders if each.processed_at >= since]

    def _order(self, _, id):
        return next((each for each in self._visible() if each.id == id), None)

    def _orders(self, _, query, sort_key, reverse, **paging):
        """As at Shopify, an address also matches longer ones."""
        asked = re.fullmatch(r'(?:customer_id:(\d+))?(?: OR )?(?:email:"((?:[^"\\]|\\.)+)")?', query)
        customer, email = asked[1] and gid("Customer", asked[1]), re.sub(r"\\(.)", r"\1", asked[2] or "")
        found = [
            each
            for each in self._visible()
            if (each.customer and each.customer.id == customer)
            or (email and email in (each.email or "").lower())
        ]
        found.sort(key=lambda each: getattr(each, sort_key.lower()), reverse=reverse)
        return page(found, **paging)

    def _product_variants(self, _, query, **paging):
        return page([each for each in self.variants if query.endswith(each.status.lower())], **paging)

    def _nodes(self, _, ids):
        return list(map({each.id: each for each in self.variants}.get, ids))

    def _refund_create(self, info, input):
        """For a day, a key gives its first result. It is refused with any other input."""
        directive = _SCHEMA.get_directive("idempotent")
        key = graphql.get_directive_values(directive, info.field_nodes[0], info.variable_values)["key"]
        if key not in self._kept or self.clock() >= self._kept[key][0]:
            self._kept[key] = self.clock() + _KEY_LIFE, input, self._refund(input)
        _, first, outcome = self._kept[key]
        outcome = outcome if input == first else "The idempotency key was used with different parameters."
        is_refused = isinstance(outcome, str)
        self._paid_in = input["currency"]
        return {"refund": None if is_refused else outcome, "user_errors": _errors(is_refused and outcome)}

    def _refund(self, wanted):
        """The refund, or why there is none."""
        if (order := self._order(None, wanted["orderId"])) is None:
            return "Order does not exist."
        payments = {each.id: each for each in order.transactions}
        shares = [(payments[each["parentId"]], Decimal(each["amount"])) for each in wanted["transactions"]]
        units = {each["lineItemId"]: each["quantity"] for each in wanted.get("refundLineItems", ())}
        if any(amount > order.left_of(payment) for payment, amount in shares):
            return "Refund amount is greater than net payment received."
        if any(units.get(each.id, 0) > each.refundable_quantity for each in order.lines):
            return "Quantity cannot refund more items than were purchased."
        order.is_shipping_refunded |= "shipping" in wanted
        return order.give_back(self.clock(), shares, wanted["note"], self.refund_status, units)

    def _order_cancel(self, _, order_id, refund_method, **__):
        """Shopify cancels in a job. Without `cancels_at_once`, that is the test's to run."""
        assert not refund_method["originalPaymentMethodsRefund"]
        order = self._order(None, order_id)
        refusal = (order.cancelled_at or order.fulfillments) and "Cannot cancel this order."
        if self.cancels_at_once and not refusal:
            order.cancel(self.clock())
        return {"order_cancel_user_errors": _errors(refusal)}


def _errors(message):
    return [{"message": message}] if message else []


@cache
def _read(query):
    document = graphql.parse(query)
    assert not graphql.validate(_SCHEMA, document), graphql.validate(_SCHEMA, document)
    [operation] = document.definitions
    price = 10 if operation.operation is graphql.OperationType.MUTATION else _price(operation)
    assert price <= _MOST_POINTS
    return document, price


def _price(node):
    """A scalar is free, an object costs a point, and a connection two and all that it could hold."""
    if not node.selection_set:
        return 0
    inner = sum(map(_price, node.selection_set.selections))
    sizes = [
        each.value.value for each in getattr(node, "arguments", None) or () if each.name.value == "first"
    ]
    return 2 + int(sizes[0]) * _price(node.selection_set.selections[0]) if sizes else 1 + inner
