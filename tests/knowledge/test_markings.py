"""What is struck out is never told to a customer, and what stands is never lost."""

import docx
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
