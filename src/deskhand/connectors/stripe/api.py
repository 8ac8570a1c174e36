"""The few calls that are made to Stripe. Each blocks, and checks the shape of its answer."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import BaseModel

from deskhand.config.stripe import StripeSettings
from deskhand.connectors.http import Service
from deskhand.core.results import Unavailable

if TYPE_CHECKING:
    from stripe import StripeError
    from stripe._v1_services import V1Services

Shape = TypeVar("Shape", bound=BaseModel)

_PAGE_SIZE, _MOST_PAGES = 100, 20
_MALFORMED = "Stripe's answer was not in the form that it documents."


class Payment(BaseModel):
    """A payment intent or a charge."""

    id: str
    currency: str
    status: str
    metadata: dict[str, str]


class Refund(BaseModel):
    id: str
    status: str
    metadata: dict[str, str] | None
    failure_reason: str | None = None
    pending_reason: str | None = None


class _Page(BaseModel, Generic[Shape]):
    data: list[Shape]
    has_more: bool


class Rejected(Exception):
    """Stripe understood the request, and did nothing."""

    def __init__(self, code: str | None, parameter: str | None, message: str) -> None:
        self.code, self.parameter, self.message = code, parameter, message


class Api:
    def __init__(self, key: str, settings: StripeSettings, seconds: float) -> None:
        self._key, self._settings, self._service = key, settings, Service("Stripe", seconds)
        self.is_test = "_test_" in key

    def payment(self, payment_id: str) -> Payment:
        kind = self._v1.payment_intents if _is_intent(payment_id) else self._v1.charges
        return self._call(Payment, kind.retrieve, payment_id)

    def payments_with(self, key: str, value: str) -> list[Payment]:
        """The first page of those that succeeded. Stripe's search ignores case."""
        quoted = value.replace("\\", "\\\\").replace('"', '\\"')
        query = f'status:"succeeded" AND metadata["{key}"]:"{quoted}"'
        search = self._v1.payment_intents.search
        return self._call(_Page[Payment], search, {"query": query, "limit": _PAGE_SIZE}).data

    def refund(self, refund_id: str) -> Refund:
        return self._call(Refund, self._v1.refunds.retrieve, refund_id)

    def refunds_of(self, payment_id: str) -> Iterator[Refund]:
        """All of them, or an error: a list cut short would pass for proof that a refund was never made."""
        query = {**_naming(payment_id), "limit": _PAGE_SIZE}
        for _ in range(_MOST_PAGES):
            page = self._call(_Page[Refund], self._v1.refunds.list, query)
            yield from page.data
            if not page.has_more:
                return
            if not page.data:
                break
            query["starting_after"] = page.data[-1].id
        raise Unavailable("Stripe's list of the payment's refunds did not come to an end.")

    def create_refund(self, payment_id: str, amount: int, metadata: dict[str, str], key: str) -> Refund:
        fields = {"amount": amount, "reason": "requested_by_customer", "metadata": metadata}
        return self._call(
            Refund, self._v1.refunds.create, _naming(payment_id) | fields, {"idempotency_key": key}
        )

    def try_reading(self) -> None:
        try:
            self._call(_Page[Refund], self._v1.refunds.list, {"limit": 1})
            for kind in (self._v1.payment_intents, self._v1.charges):
                self._call(_Page[Payment], kind.list, {"limit": 1})
        except Rejected as rejection:
            raise Unavailable(f"Stripe rejected the request ({rejection.code}). Check api_url.") from None

    def _call(self, shape: type[Shape], method: Callable[..., Any], *arguments: object) -> Shape:
        import stripe

        try:
            return shape.model_validate(method(*arguments).to_dict())
        except stripe.StripeError as error:
            raise self._meaning(error) from None
        except (ValueError, TypeError, AttributeError, KeyError):
            raise Unavailable(_MALFORMED) from None

    def _meaning(self, error: "StripeError") -> Exception:
        """What is kept with a job never has Stripe's own words, which may quote the key."""
        import stripe

        key = f"the key in {self._settings.key_env}"
        if error.http_status == 401:
            return Unavailable(f"Stripe refused {key}. It may have expired.")
        if error.http_status == 403:
            return Unavailable(f"Stripe says that {key} lacks a permission.")
        if isinstance(error, stripe.InvalidRequestError | stripe.CardError):
            return Rejected(error.code, error.param, (error.user_message or "")[:300])
        if error.http_status == 200:
            return Unavailable(_MALFORMED)
        return Unavailable(f"Stripe answered {error.http_status} ({type(error).__name__}).")

    @cached_property
    def _v1(self) -> "V1Services":
        from stripe import StripeClient

        from deskhand.connectors.stripe.transport import Transport

        # Repeats are the job's, which looks first and outlives a crash.
        return StripeClient(
            self._key,
            base_addresses={"api": self._settings.api_url},
            max_network_retries=0,
            http_client=Transport(self._service),
        ).v1


def _is_intent(payment_id: str) -> bool:
    return payment_id.startswith("pi_")


def _naming(payment_id: str) -> dict[str, object]:
    return {"payment_intent" if _is_intent(payment_id) else "charge": payment_id}
