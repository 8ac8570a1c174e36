"""Analytics."""

from collections.abc import Callable
from decimal import Decimal

from babel.numbers import format_currency
from fastapi import APIRouter, Request, Response

from deskhand.money import Money
from deskhand.office.insight.endings import Ending
from deskhand.office.insight.figures import Refunded
from deskhand.office.insight.period import Span
from deskhand.office.insight.report import Report, report
from deskhand.web.console import pages
from deskhand.web.console.charts import Columns, Series
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/analytics")

_ENDINGS = {
    Ending.BY_ASSISTANT: ("Resolved by the assistant", "green"),
    Ending.BY_STAFF: ("Resolved by staff", "blue"),
    Ending.WITH_STAFF: ("With staff", "purple"),
    Ending.UNDER_WAY: ("Under way", "sky"),
    Ending.UNCONFIRMED: ("Answered, not confirmed", "grey"),
    Ending.ABANDONED: ("Abandoned", "amber"),
    Ending.RATED_POORLY: ("Rated poorly", "red"),
}
_UNITS = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))


@router.get("")
async def analytics(request: Request, desk: TheDesk, days: Span = Span.MONTH) -> Response:
    made = await report(desk, days)
    return pages.page(
        request,
        "analytics.html",
        report=made,
        spans=list(Span),
        volume=Columns(made.days, [Series(*_ENDINGS[each], daily) for each, daily in made.volume.items()]),
        refunds=[(each.count, _refunds(made, each)) for each in made.refunds],
        errors=_errors(made),
        cost=Columns(made.days, [Series("Cost", "blue", made.cost.micros)], _dollars),
        duration=_duration,
    )


def _refunds(made: Report, refunded: Refunded) -> Columns:
    series = [Series("Paid", "blue", refunded.paid), Series("Pending", "amber", refunded.pending)]
    return Columns(made.days, series, _amounts_in(refunded.currency))


def _errors(made: Report) -> Columns:
    series = [
        Series("A tool failed", "red", made.errors.tool_failed),
        Series("Outcome unknown", "amber", made.errors.outcome_unknown),
        Series("The model failed", "purple", made.errors.model_failed),
    ]
    return Columns(made.days, series)


def _amounts_in(currency: str) -> Callable[[int], str]:
    return lambda minor: format_currency(Money(minor, currency).amount, currency, locale="en").removesuffix(
        ".00"
    )


def _dollars(micros: int) -> str:
    """A quiet day costs less than a cent, and must not look free."""
    dollars = Decimal(micros).scaleb(-6)
    return f"${dollars.normalize():f}" if 0 < dollars < Decimal("0.01") else f"${dollars:,.2f}"


def _duration(seconds: int) -> str:
    """In its two largest units."""
    parts: list[str] = []
    for unit, size in _UNITS:
        whole, seconds = divmod(seconds, size)
        if whole or parts:
            parts.append(f"{whole} {unit}" if whole else "")
    return " ".join(parts[:2]).strip() or "0 s"
