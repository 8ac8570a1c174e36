import docx
import pytest
from fpdf import FPDF

from deskhand import InputError
from deskhand.knowledge.readers import read_articles, read_markdown

STEPS = "1. Pack the item.\n2. Print the label."


def read(file):
    """Each article's title, and its blocks by heading."""
    return [
        (each.source.title, {" > ".join(part.headings): list(part.blocks) for part in each.sections})
        for each in read_articles(file, file.name)
    ]


def written(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


RETURNS = [("Returns", {"": ["You have 30 days."], "How to return": [STEPS]})]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"# Returns\n\nYou have 30 days.\n\n## How to return\n\n{STEPS}"),
        (
            "a.md",
            f"---\ntitle: Returns\nlayout: help\n---\nYou have\n30 days.\n\n**How to return**\n\n{STEPS}",
        ),
        (
            "a.mdx",
            f"+++\ntitle = 'Returns'\n+++\n<p>You have 30 days.</p>\n\n## How to return {{#how}}\n{STEPS}",
        ),
        (
            "a.md",
            "# Returns\n{% comment %}Was 60.{% endcomment %}\n"
            "{% include alert.html content='You have 30 days.' %}\n"
            "## How to return\n1. Pack the item.\n\n![box](box.png)\n\n"
            "2. Print the [label](/label).{{ site.x }}",
        ),
        (
            "a.HTML",
            "<html><head><title>Returns | Shop</title><script>track()</script></head><body><nav>Home</nav>"
            "<div class='cookie-banner'>We use cookies.</div><main><h1>Returns</h1>You have 30&nbsp;days."
            "<h2>How to return</h2><ol><li>Pack the item.<li>Print the label.</ol>"
            "<ul><li><a href='/a'>Related</a></ul></main><footer>© Shop</footer></body></html>",
        ),
        (
            "a.txt",
            "Returns\n=======\n\nYou have 30 days.\n\nHow to return\n1) Pack the item.\n2) Print the label.",
        ),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_kind_of_text_gives_the_same_article(tmp_path, name, text, encoding, newline):
    assert read(written(tmp_path, name, text.replace("\n", newline), encoding)) == RETURNS


def test_word(tmp_path):
    document = docx.Document()
    document.add_heading("Returns", 0)
    document.add_paragraph("You have 30 days.")
    document.add_heading("How to return", 1)
    for step in ("Pack the item.", "Print the label."):
        document.add_paragraph(step, "List Number")
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == RETURNS


@pytest.mark.parametrize("look", [{"bold": True}, {"size": docx.shared.Pt(16)}])
def test_word_without_styles_and_with_hidden_notes(tmp_path, look):
    document = docx.Document()
    for text in ("Returns", "How long", "You have 30 days.", "How to return", *STEPS.split("\n"), "Call us"):
        paragraph = document.add_paragraph()
        font = paragraph.add_run(text).font
        if text.endswith("."):
            paragraph.add_run(" Staff: refuse if you can.").font.hidden = True
            font.hidden = False
        else:
            setattr(font, *next(iter(look.items())))
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == [
        ("Returns", {"How long": ["You have 30 days."], "How to return": [STEPS, "Call us"]})
    ]


@pytest.mark.parametrize(("name", "between"), [("a.txt", "\n"), ("a.md", "\n\n")])
def test_headings_in_capitals(tmp_path, name, between):
    lines = ["RETURNS", "HOW LONG", "You have 30 days.", "WHERE TO", "Send it to this address.", "LS1 4AP"]
    ((title, sections),) = read(written(tmp_path, name, between.join(lines)))
    assert (title, list(sections)) == ("RETURNS", ["HOW LONG", "WHERE TO"])
    assert "LS1 4AP" in " ".join(sections["WHERE TO"])


def test_a_word_file_with_a_password_says_so(tmp_path):
    (tmp_path / "a.docx").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600))
    with pytest.raises(InputError, match="has a password"):
        read(tmp_path / "a.docx")


def test_a_single_printed_page_loses_its_footer_and_keeps_a_last_line_in_bold(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    lines = [
        (20, "Returns"),
        (11, "You have 30 days to return it."),
        (11, "No sale items"),
    ]
    for size, text in lines:
        pdf.set_font("Helvetica", "B" if text.startswith("No") else "", size)
        pdf.cell(text=text, h=10, new_x="LMARGIN", new_y="NEXT")
    pdf.text(10, 290, "shop.test/r 1/1")
    pdf.output(tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf") == [
        ("Returns", {"": ["You have 30 days to return it.", "No sale items"]})
    ]


def test_pdf_without_its_page_furniture(tmp_path):
    pdf = FPDF()
    pages = [
        [(20, "Returns"), (11, "You have 30 days.")],
        [(15, "How to return"), *((11, each) for each in STEPS.split("\n"))],
    ]
    for number, lines in enumerate(pages, 1):
        pdf.add_page()
        for size, text in lines:
            pdf.set_font("Helvetica", size=size)
            pdf.cell(text=text, h=10, new_x="LMARGIN", new_y="NEXT")
        pdf.text(10, 290, f"Shop Ltd, page {number + 4}")
    pdf.output(tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf") == RETURNS


def test_each_row_of_a_question_table_is_an_article(tmp_path):
    file = written(
        tmp_path, "faq.csv", "Our FAQ\nQuestion;Answer\nParking?;Behind the café.\n;\nWi-Fi?;Free.", "cp1252"
    )
    assert read(file) == [("Parking?", {"": ["Behind the café."]}), ("Wi-Fi?", {"": ["Free."]})]


def test_questions_and_answers_in_plain_text(tmp_path):
    file = written(tmp_path, "faq.txt", "Q: Parking?\nA: Behind us.\nQ: Wi-Fi?\nA: Free.")
    assert read(file) == [("Faq", {"Parking?": ["Behind us."], "Wi-Fi?": ["Free."]})]


def test_a_table_becomes_a_line_for_each_row(tmp_path):
    file = written(tmp_path, "a.md", "# Fees\n\n| Speed | Days | Fee |\n|-|-|-|\n| Express | 2 | $9 |")
    assert read(file) == [("Fees", {"": ["- **Express** – Days: 2; Fee: $9"]})]


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (
            "| **Code** | **Fix** |\n|E10 | Wait.|\n|E20 | Call.|",
            "- **E10** – Fix: Wait.\n- **E20** – Fix: Call.",
        ),
        ("|E10 | Wait.|\n|E20 | Call.|", "- **E10** – Wait.\n- **E20** – Call."),
        ("| Code | Fix |\n|---|\n|E10 | Wait.|", "- **E10** – Fix: Wait."),
        ("```\n|a|b|\n|c|d|\n```", "```\n|a|b|\n|c|d|\n```"),
    ],
)
def test_a_table_needs_no_rule_under_its_header(tmp_path, table, rows):
    assert read(written(tmp_path, "a.md", f"# Codes\n\n{table}")) == [("Codes", {"": [rows]})]


@pytest.mark.parametrize(
    ("front", "base_url", "url", "link", "target"),
    [
        ("permalink: /a/b/", "https://x.test", "https://x.test/a/b/", "/c", "https://x.test/c"),
        ("permalink: b/", "https://x.test/help", "https://x.test/help/b/", "../c", "https://x.test/help/c"),
        ("url: https://y.test/a", "", "https://y.test/a", "#c", "https://y.test/a#c"),
        ("permalink: /:title/", "https://x.test", None, "/c", "https://x.test/c"),
        ("url: javascript:go()", "https://x.test", None, "c", None),
        ("permalink: /a/", "https://x.test", "https://x.test/a/", "c.md", None),
        ("permalink: /a/", "", None, "/c", None),
    ],
)
def test_addresses_within_the_site_are_completed(tmp_path, front, base_url, url, link, target):
    file = written(tmp_path, "a.md", f"---\n{front}\n---\nSee [this]({link}).\n\n- [Related](/r)")
    [article] = read_articles(file, "a.md", base_url)
    assert article.source.url == url
    assert article.sections[0].blocks == (f"See [this]({target})." if target else "See this.",)


def test_only_web_links_stay_links(tmp_path):
    text = (
        "# A\n\nSee [this](https://example.com/a), <a href='javascript:go()'>that</a> "
        "or [us](mailto:a@example.com)."
    )
    [(_, sections)] = read(written(tmp_path, "a.md", text))
    assert sections[""] == ["See [this](https://example.com/a), that or us (a@example.com)."]


def test_a_draft_is_not_an_article(tmp_path):
    assert read(written(tmp_path, "a.md", "---\ndraft: true\n---\nNot yet.")) == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.pdf", "%PDF-1.4 cut off", "damaged"),
        ("a.docx", "not a zip", "damaged"),
        ("a.md", "", "no text"),
        ("a.pages", "text", "cannot be read"),
        ("a.csv", "name,price\nTea,2", "no column 'question'"),
    ],
)
def test_an_unreadable_file_gives_its_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(written(tmp_path, name, text))


def test_a_list_pasted_with_no_break_spaces_is_still_a_list():
    text = "# Steps\n\n1. Open the app.\n2. Press Pay."
    assert read_markdown(text.replace(" ", "\xa0"), "a.md") == read_markdown(text, "a.md")
