import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from deskhand import InputError
from deskhand.sheets import Layout, read_sheet, write_csv

COLUMNS = {"text": ["message"], "topic": []}
WANTED = [("Café, s’il vous plaît", "drinks"), ("Two", "other")]


def read(file):
    return [(row["text"], row["topic"]) for row in read_sheet(file, COLUMNS, required=COLUMNS)]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", 'text,topic\n"Café, s’il vous plaît",drinks\nTwo,other', "utf-8"),
        ("a.csv", "Text;TOPIC\r\nCafé, s’il vous plaît;drinks\r\n;\r\nTwo;other\r\n", "cp1252"),
        ("a.csv", "My examples\n\ntopic\tMessage\ndrinks\tCafé, s’il vous plaît\nother\t Two \n", "utf-16"),
        (
            "a.CSV",
            'sep=,\nid, text, topic,\n1, "Café, s’il vous plaît", drinks,\n2,Two,other,\n',
            "utf-8-sig",
        ),
        (
            "a.jsonl",
            '{"text":"Café, s’il vous plaît","topic":"drinks"}\n\n{"Text":"Two","topic":"other"}',
            "utf-8",
        ),
        (
            "a.json",
            '[{"text":"Café, s’il vous plaît","topic":"drinks"},\n{"text":"Two","topic":"other"}]',
            "utf-8",
        ),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert read(tmp_path / name) == WANTED


def test_a_workbook_is_read_from_the_sheet_that_has_the_columns(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Examples"], [], ["Text", "Topic"], *WANTED, [1042, 2.0]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [*WANTED, ("1042", "2")]


def test_a_struck_out_cell_is_refused_if_its_column_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Text", "Topic", "Note"], ["One", "a", "old"], ["Two", "b"]):
        book.active.append(row)
    book.active["C2"].font = struck = openpyxl.styles.Font(strike=True)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [("One", "a"), ("Two", "b")]
    book.active["B3"].font = struck
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="line 3: 'Topic' is struck out"):
        read(tmp_path / "a.xlsx")


def test_a_second_sheet_of_the_same_rows_is_refused_unless_it_is_empty_or_hidden(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet(), old := book.create_sheet()):
        sheet.append(["Text", "Topic"])
    book.active.append(["One", "a"])
    old.append(["Two", "b"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="several sheets with the same columns"):
        read(tmp_path / "a.xlsx")
    old.sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [("One", "a")]


def test_a_number_keeps_the_first_zeros_that_excel_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Text", "Topic"], [501, "a"]):
        book.active.append(row)
    book.active["A2"].number_format = "00000"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [("00501", "a")]


def with_a_marked_word(folder, mark):
    """As Excel writes it. openpyxl would put it in the sheet, and not among the shared strings."""
    book = openpyxl.Workbook()
    for row in (["Text", "Topic"], ["WORDS", "a"]):
        book.active.append(row)
    book.save(plain := io.BytesIO())
    runs = f'<r><t xml:space="preserve">in </t></r><r><rPr><{mark}/></rPr><t>60</t></r>'
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(folder / "a.xlsx", "w") as new:
        new.writestr("xl/sharedStrings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>')
        for name in old.namelist():
            part = old.read(name).decode().replace('"inlineStr"><is><t>WORDS</t></is>', '"s"><v>0</v>')
            new.writestr(name, part.replace("</Types>", listed))
    return folder / "a.xlsx"


def test_a_word_in_bold_or_raised_is_read_and_one_struck_out_is_refused(tmp_path):
    assert read(with_a_marked_word(tmp_path, "b")) == [("in 60", "a")]
    assert read(with_a_marked_word(tmp_path, 'vertAlign val="superscript"')) == [("in ⁶⁰", "a")]
    with pytest.raises(InputError, match="line 2: 'Text' is struck out"):
        read(with_a_marked_word(tmp_path, "strike"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"text,kind\nHello,greeting", "no column 'topic'"),
        ("a.csv", b"text,topic\nOne,a\nWell, hello,greeting", "line 3: 3 cells under 2 headings"),
        ("a.csv", b'text,topic\n"Never closed,a\nTwo,b', "line 2: a quoted cell"),
        ("a.csv", bytes(range(256)), "not text"),
        ("a.jsonl", b'{"text":"a","topic":"b"}\n{"text":', "line 2: not valid JSON"),
        ("a.jsonl", b"[" * 100_000, "not valid JSON"),
        ("a.xlsx", b"plain text", "not an Excel workbook"),
        ("a.xls", b"old", "Save it as .xlsx"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_place(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name)


@given(st.text(" \t=+-@,\"'\nA1", min_size=1))
def test_no_exported_cell_can_run_as_a_formula(text):
    out = io.StringIO()
    write_csv(out, ["text"], [{"text": text}])
    _, [cell] = csv.reader(io.StringIO(out.getvalue()))
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert cell in (text, f"'{text}")


def test_exported_text_is_read_back_without_its_apostrophe(tmp_path):
    with (tmp_path / "a.csv").open("w") as out:
        write_csv(out, list(COLUMNS), [{"text": "=1+1", "topic": "'90s"}])
    assert read(tmp_path / "a.csv") == [("=1+1", "'90s")]


def test_the_encoding_is_judged_from_the_whole_file(tmp_path):
    (tmp_path / "a.csv").write_bytes(("text,topic\n" + "a,b\n" * 50_000 + "Café,b").encode("cp1252"))
    assert read(tmp_path / "a.csv")[-1] == ("Café", "b")


def test_a_list_that_an_api_wrapped_in_an_object_is_read(tmp_path):
    (tmp_path / "a.json").write_text('{\n"examples": [\n{"text": "a", "topic": "b"}\n]\n}')
    assert read(tmp_path / "a.json") == [("a", "b")]


def test_a_dialect_gives_a_heading_another_meaning(tmp_path):
    (tmp_path / "a.csv").write_text("Text,Name,Their Mark\na,b,c")
    [row] = Layout(COLUMNS, ["topic or kind"], {"their mark": {"name": "topic", "text": ""}}).read(
        tmp_path / "a.csv"
    )
    assert row.cells == {"topic": "b"}


def test_valid_utf8_is_never_taken_for_another_encoding(tmp_path):
    (tmp_path / "a.csv").write_text("text,topic\n爹堆咎救爹堆咎,Café\nJosé Núñez,b", encoding="utf-8")
    assert read(tmp_path / "a.csv")[0] == ("爹堆咎救爹堆咎", "Café")
