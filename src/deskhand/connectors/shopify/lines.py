"""An order's lines, which come a page at a time."""

from pydantic import NonNegativeInt

from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.shapes import MONEY, PAGE, Bag, Node, Page, Shape

# Shopify prices a query by the most that it could return, and takes none above 1,000 points.
_FIELDS = f"""{{
  nodes {{
    id name sku quantity currentQuantity refundableQuantity product {{ productType }}
    originalUnitPriceSet {{ {MONEY} }} discountAllocations {{ allocatedAmountSet {{ {MONEY} }} }}
  }}
  {PAGE}
}}"""
FIRST_LINES = f"lineItems(first: 5) {_FIELDS}"
_MORE = f"""query Lines($id: ID!, $after: String) {{
  order(id: $id) {{ lineItems(first: 50, after: $after) {_FIELDS} }}
}}"""


class _Product(Shape):
    product_type: str


class _Discount(Shape):
    allocated_amount_set: Bag


class LineItem(Node):
    name: str
    sku: str | None
    quantity: NonNegativeInt
    current_quantity: NonNegativeInt
    refundable_quantity: NonNegativeInt
    product: _Product | None
    original_unit_price_set: Bag
    discount_allocations: list[_Discount]


class Lined(Node):
    line_items: Page[LineItem]

    def all_lines(self, api: Api) -> list[LineItem]:
        return list(api.rest(self.line_items, _MORE, _More, id=self.id))


class _Lines(Shape):
    line_items: Page[LineItem]


class _More(Shape):
    order: _Lines

    @property
    def page(self) -> Page[LineItem]:
        return self.order.line_items
