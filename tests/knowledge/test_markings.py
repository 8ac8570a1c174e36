"""What is struck out is never told to a customer, and what stands is never lost."""

import docx
import openpyxl
import pytest
from fpdf import FPDF

from deskhand import InputError
from deskhand.knowledge.readers import read_articles

SENTENCE = "You have 30 days to return it."


def blocks(file):
    return [
        block for each in read_articles(file, file.name) for part in each.sections for block in part.blocks
    ]


def written(file, text):
    file.write_text(text, encoding="utf-8")
    return file


@pytest.fixture
def pdf():
    made = FPDF()
    made.add_page()
    made.set_font("Helvetica", size=20)
    made.cell(text="Returns", h=10, new_x="LMARGIN", new_y="NEXT")
    made.set_font(size=11)
    return made


@pytest.fixture
def printed(pdf, tmp_path):
    def read():
        pdf.output(tmp_path / "a.pdf")
        return blocks(tmp_path / "a.pdf")

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "You have ~~60~~ 30 days to return it.\n\n~~Postage is free.~~"),
        ("a.html", "<div>You have <del>60</del> <ins>30</ins> days to <time>return</time> it.</div>"),
        ("a.html", f"<p>{SENTENCE} <strike>Or 60.</strike></p><ul><li><s>Postage is free.</s></ul>"),
        ("a.html", f"<p>{SENTENCE}<p style='color: red; TEXT-DECORATION: line-through'>Postage is free."),
        ("a.html", f"<p style='text-decoration:none;text-line-through:none'>{SENTENCE}"),
    ],
)
def test_struck_out_words_are_left_out_of_markup(tmp_path, name, text):
    assert blocks(written(tmp_path / name, text)) == [SENTENCE]


@pytest.mark.parametrize("look", ["strike", "double_strike"])
def test_struck_out_words_are_left_out_of_word(tmp_path, look):
    document = docx.Document()
    paragraph = document.add_paragraph("You have ")
    setattr(paragraph.add_run("60 ").font, look, True)
    paragraph.add_run("30 days to return it.")
    document.save(tmp_path / "a.docx")
    assert blocks(tmp_path / "a.docx") == [SENTENCE]


def test_struck_out_words_are_left_out_of_a_pdf_and_underlined_ones_are_not(pdf, printed):
    pdf.multi_cell(0, 5, "You have ~~60~~30 days to --return-- it.\n~~Postage is free.~~", markdown=True)
    assert printed() == [SENTENCE]


def test_so_are_those_that_a_reviewer_struck_out(pdf, printed):
    pdf.cell(text=SENTENCE, h=10, new_x="LMARGIN", new_y="NEXT")
    with pdf.highlight("Wrong", type="StrikeOut"):
        pdf.text(pdf.x, pdf.y + 10, "Postage is free.")
    assert printed() == [SENTENCE]


def test_a_divider_behind_words_strikes_nothing_out(pdf, printed):
    pdf.line(10, pdf.y + 5, 200, pdf.y + 5)
    pdf.set_fill_color(255)
    pdf.cell(text=SENTENCE, h=10, center=True, fill=True)
    assert printed() == [SENTENCE]


def test_a_raised_digit_is_no_part_of_a_price(pdf, printed, tmp_path):
    markup = "<p>Postage is $15<sup>2</sup> for one parcel.</p>"
    pdf.write_html(markup)
    assert printed() == blocks(written(tmp_path / "a.html", markup)) == ["Postage is $15² for one parcel."]


def test_a_pdfs_gaps_part_its_paragraphs_and_its_line_ends_do_not(pdf, printed):
    lines = ["Send it back in its box with any well-", "known carrier, and keep the receipt."]
    for paragraph in (lines, [SENTENCE]):
        pdf.multi_cell(0, 5, "\n".join(paragraph), new_x="LMARGIN")
        pdf.ln(5)
    assert printed() == ["".join(lines), SENTENCE]


def test_a_tagged_header_is_left_out_of_a_single_page(pdf, printed):
    pdf.cell(text=SENTENCE, h=10)
    pdf._out("/Artifact BMC")
    pdf.text(10, 8, "Shop Ltd.")
    pdf._out("EMC")
    assert printed() == [SENTENCE]


def test_a_pdf_with_a_password_says_so(pdf, printed):
    pdf.set_encryption("owner", "reader")
    with pytest.raises(InputError, match="has a password"):
        printed()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Help\n\nWe are glad to.\n\nCall 555 1234\n\nReturns\n\nAsk first.\n\nNo sale items"),
        (
            "a.md",
            "# Help\nWe are glad to.\n## Call 555 1234\n## Returns\nAsk first.\n\nNo sale items\n## More",
        ),
    ],
)
def test_a_short_line_with_nothing_under_it_is_not_lost_as_a_heading(tmp_path, name, text):
    wanted = ["We are glad to.", "Call 555 1234", "Ask first.", "No sale items"]
    assert blocks(written(tmp_path / name, text)) == wanted


def test_the_last_lines_of_short_pages_are_no_footers(pdf, printed):
    wanted = []
    for phone in ("Phone 555 0101", "Phone 555 0102", "4821"):
        pdf.set_y(100)
        for line in (SENTENCE, phone):
            pdf.cell(text=line, h=10, new_x="LMARGIN", new_y="NEXT")
            wanted.append(line)
        pdf.text(100, 290, str(pdf.page))
        pdf.add_page()
    assert " ".join(printed()) == " ".join(wanted)


def test_a_pdfs_table_keeps_its_rows_though_drawn_from_the_right(pdf, printed):
    for y, (job, price) in enumerate([("Puncture", "$12"), ("New chain", "$18")], 8):
        pdf.text(80, y * 5, price)
        pdf.text(10, y * 5, job)
    assert printed() == ["- Puncture – $12\n- New chain – $18"]


def test_a_watermark_is_left_out(pdf, printed):
    pdf.cell(text=SENTENCE, h=10)
    pdf.set_font(size=60)
    with pdf.rotation(45, 60, 150):
        pdf.text(60, 150, "DRAFT")
    assert printed() == [SENTENCE]


def test_a_range_that_is_wrapped_at_its_hyphen_stays_whole(tmp_path):
    text = "Parts from our own shop are sent on the day that you order them.\n\nOthers take 10-\n15 days."
    assert blocks(written(tmp_path / "a.txt", text))[-1] == "Others take 10-15 days."


def test_merged_cells_keep_each_price_under_its_heading(tmp_path):
    table = """<table><tr><th>Job<th>Standard<th>Member<tr><td>Wheel<td>$18<td rowspan=2>$10
    <tr><td>Gears<td>$15<tr><td colspan=2>Check<td>Free</table>"""
    assert blocks(written(tmp_path / "a.html", table))[0].splitlines() == [
        "- **Wheel** – Standard: $18; Member: $10",
        "- **Gears** – Standard: $15; Member: $10",
        "- **Check** – Member: Free",
    ]


def test_a_row_that_spans_the_table_is_neither_a_header_nor_a_question(tmp_path):
    tables = """<table><tr><td colspan=3>Cash only<tr><td>Wheel<td>$18<td>$10</table>
    <table><tr><th>Question<th>Answer<tr><td colspan=2>Parking<tr><td>Is it free?<td>Yes.</table>"""
    assert blocks(written(tmp_path / "a.html", tables)) == ["- Cash only\n- **Wheel** – $18; $10", "Yes."]


def test_an_answer_that_excel_shows_otherwise_is_refused(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Question", "Answer"], ["What do students save?", 0.15]):
        book.active.append(row)
    book.active["B2"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match=r"line 2's answer is stored as 0\.15"):
        blocks(tmp_path / "a.xlsx")
