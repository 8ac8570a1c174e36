"""Finds a customer at Shopify. Their id here is the number in Shopify's, as a storefront's Liquid has it."""

import re

from pydantic import Field

from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.shapes import Shape
from deskhand.core.customers import Customer

CUSTOMER_PREFIX = "gid://shopify/Customer/"

_CUSTOMER = """query Customer($who: CustomerIdentifierInput!) {
  customer: customerByIdentifier(identifier: $who) {
    id firstName lastName
    defaultEmailAddress { emailAddress } defaultPhoneNumber { phoneNumber } defaultAddress { formatted }
  }
}"""


class Address(Shape):
    formatted: list[str]

    def __str__(self) -> str:
        return ", ".join(self.formatted)


class _Email(Shape):
    email_address: str


class _Phone(Shape):
    phone_number: str


class _Customer(Shape):
    id: str = Field(pattern=rf"^{CUSTOMER_PREFIX}[0-9]+$")
    first_name: str | None
    last_name: str | None
    default_email_address: _Email | None
    default_phone_number: _Phone | None
    default_address: Address | None


class _Found(Shape):
    customer: _Customer | None


def plain_name(who: str) -> str:
    """An id or an address in the one form that the copy has."""
    return who.lower() if "@" in who else who.removeprefix(CUSTOMER_PREFIX)


def find(api: Api, who: str) -> Customer | None:
    if "@" in who:
        identifier = {"emailAddress": who}
    elif re.fullmatch(r"[0-9]{1,19}", who):
        identifier = {"id": CUSTOMER_PREFIX + who}
    else:
        return None
    if (found := api.ask(_Found, _CUSTOMER, who=identifier).customer) is None:
        return None
    customer = Customer(
        plain_name(found.id),
        " ".join(filter(None, (found.first_name, found.last_name))),
        found.default_email_address.email_address.lower() if found.default_email_address else None,
        found.default_phone_number.phone_number if found.default_phone_number else None,
        str(found.default_address) if found.default_address else None,
    )
    return customer if who in (customer.id, customer.email) else None
