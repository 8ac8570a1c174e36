from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand import InputError
from deskhand.office.imports.dates import Dates
from deskhand.office.imports.numbers import Numbers


def totals(*cells):
    return "order;date;total\n" + "".join(f"{n};2026-11-16;{cell}\n" for n, cell in enumerate(cells, 1))


def dates(*cells):
    return "order;total;date\n" + "".join(f"{n};5;{cell}\n" for n, cell in enumerate(cells, 1))


@pytest.mark.parametrize(
    "cell",
    ["1234.5", "1,234.50", "1.234,50", "1 234,50", "1\u202f234,5", "1'234.50", "$1,234.50", "1234,50 USD"],
)
def test_an_amount_is_read_however_it_is_written(cell):
    assert Numbers("USD").money(cell).minor == 123450


@pytest.mark.parametrize("cell", ["ten", "1,2,3", "1.2.3", "12,34.5", "10%", "5k", "1e5", "9" * 40, "1-2"])
def test_what_is_not_an_amount_is_refused(load, cell):
    assert "line 2: total" in load.refusal("orders", totals(cell))


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["1.234", "5,50"], [123400, 550]),
        (["1,234", "5.50"], [123400, 550]),
        (["1,234", "1,000,000"], [123400, 100000000]),
    ],
)
def test_a_later_row_settles_an_ambiguous_amount(load, cells, wanted):
    load("orders", totals(*cells))
    assert load.table("orders", "total") == wanted


@pytest.mark.parametrize("cells", [["1.234", "5"], ["1.234", "5.50", "6,50"]])
def test_an_amount_that_stays_ambiguous_needs_the_option(load, cells):
    assert "'1.234' may be 1.234 or 1234. Add --decimal" in load.refusal("orders", totals(*cells))
    load("orders", totals(*cells), decimal="comma")
    assert load.table("orders", "total")[0] == 123400


def test_thousands_are_not_rounded_away_among_amounts_with_a_decimal_point(load):
    assert "'1.234' has more decimals than USD" in load.refusal("orders", totals("1.234", "5.50"))


@pytest.mark.parametrize(
    ("desk", "cell", "wanted"),
    [
        ("USD", "12,50 €", (1250, "EUR")),
        ("CAD", "$12.50", (1250, "CAD")),
        ("SEK", "12,50 kr", (1250, "SEK")),
        ("JPY", "1,250", (1250, "JPY")),
        ("KWD", "1.250", (1250, "KWD")),
    ],
)
def test_the_currency_is_the_files_or_else_the_desks(importer, desk, cell, wanted):
    load = importer(currency=desk)
    load("orders", totals(cell))
    assert load.table("orders", "total currency") == [wanted]


def test_a_sign_that_contradicts_the_currency_is_refused(load):
    assert "not an amount in USD" in load.refusal("orders", totals("$5", "€5"))
    assert "not an amount in GBP" in load.refusal("orders", "order,date,total,currency\n1,2026-11-16,€5,GBP")


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-11-16 21:35", "2026-11-16T20:35:00Z", "2026-11-16 15:35:00 -0500", "2026/11/16 21:35"),
        *("16.11.2026 21:35", "16/11/26 21:35", "11/16/2026 9:35 PM", "16-11-2026 15:35:00 -0500"),
        *("16 Nov 2026 21:35", "November 16, 2026 9:35 pm", "46342.899305556", "2026-11-16 20:35:00 UTC"),
    ],
)
def test_a_time_is_read_however_it_is_written_and_is_local_unless_it_says(cell):
    assert Dates("Europe/Berlin").moment(cell) == datetime(2026, 11, 16, 20, 35, tzinfo=UTC)


@pytest.mark.parametrize(
    "cell",
    ["soon", "16 Nov", "Nov 2026", "31/02/2026", "13/13/2026", "0001-01-01", "12", "2026-11-16 9:00 CST"],
)
def test_what_is_not_a_whole_date_is_refused(load, cell):
    assert f"line 2: date '{cell}'" in load.refusal("orders", dates(cell))


@pytest.mark.parametrize(
    ("cells", "options", "month"),
    [
        (["01/02/2026", "16/11/2026"], {}, 2),
        (["01/02/2026", "11/16/2026"], {}, 1),
        (["01.02.2026"], {}, 2),
        (["01/02/2026"], {"dates": "month-first"}, 1),
    ],
)
def test_an_ambiguous_date_is_settled_by_the_file_or_the_option(load, cells, options, month):
    load("orders", dates(*cells), **options)
    assert load.table("orders", "placed_at")[0].month == month


@pytest.mark.parametrize("others", [[], ["16/11/2026", "11/16/2026"]])
def test_a_date_that_stays_ambiguous_is_refused(load, others):
    assert "Add --dates day-first" in load.refusal("orders", dates("01/02/2026", *others))


def test_a_workbooks_numbers_and_dates_are_never_ambiguous(load, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Order", "Date", "Total"])
    book.active.append([5001, datetime.fromisoformat("2026-02-01"), 1.234])
    book.save(tmp_path / "a.xlsx")
    load("orders", tmp_path / "a.xlsx")
    assert load.table("orders", "number placed_at total") == [("5001", datetime(2026, 2, 1, tzinfo=UTC), 123)]


@given(st.text("0123456789.,/-+: '€eTZNov٣²", max_size=25))
def test_any_cell_gives_a_value_or_a_message(cell):
    for read in (Numbers("USD").money, Numbers("USD").whole, Dates("UTC").moment):
        try:
            read(cell)
        except InputError as error:
            assert str(error).endswith(".")
