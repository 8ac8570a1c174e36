import pytest
from helpers import run


def test_a_dry_run_reports_what_the_import_then_does(tmp_path):
    run("init", desk := tmp_path / "desk", "--template", "saas", "--empty")
    (file := tmp_path / "a.csv").write_bytes(
        "Order no;E-mail;Date;Total;Colour\r\n1;a@example.com;01/02/2026;1.234,50 €;bleu clair".encode(
            "cp1252"
        )
    )
    assert "line 2: Date '01/02/2026' may have" in run("import", desk, "orders", file, code=1).stderr
    command = ("import", desk, "orders", file, "--dates", "day-first")
    dry, real = run(*command, "--dry-run").stdout, run(*command).stdout
    assert dry == f"{real}This was a dry run. Nothing was changed.\n"
    assert real.splitlines()[:3] == [
        "Columns used: Order no → number, E-mail → email, Date → placed_at, Total",
        "Not used: Colour",
        "Orders: 1 added, 0 updated, 0 unchanged.",
    ]


def test_the_first_ten_bad_rows_are_listed(load):
    lines = load.refusal("customers", "email\n" + "nobody\n" * 12).splitlines()
    assert lines[0].endswith("has 12 bad rows:")
    assert lines[-2:] == ["  line 11: email 'nobody' is not an e-mail address.", "  and 2 more."]


def test_a_fault_in_the_last_batch_undoes_the_first(load):
    rows = "".join(f"{number},2026-11-16,5\n" for number in range(1, 1500))
    assert "line 1501" in load.refusal("orders", f"order,date,total\n{rows}1500,,5")
    assert load.table("orders", "number") == []


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("order", "", "Did you mean 'orders'?"),
        ("orders", "", "has no orders"),
        ("orders", "order,total\n", "has no orders"),
        ("orders", "date,total\n2026-11-16,5", "no column 'number'"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(load, kind, text, cause):
    assert cause in load.refusal(kind, text)
