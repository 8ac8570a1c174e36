import csv
import io
import os

import pytest
from helpers import json_lines, run


@pytest.mark.parametrize("template", ["saas", "restaurant", "faq"])
def test_a_starter_desk_passes_its_own_tests(embedder, starter, template):
    assert " 0 failed" in run("test", starter(template)).stdout


@pytest.mark.parametrize("template", ["saas", "restaurant", "faq"])
def test_an_empty_desk_has_no_samples_and_still_talks(tmp_path, template):
    run("init", tmp_path, "--template", template, "--empty", "--name", 'Jo\'s "Bikes"')
    assert list((tmp_path / "knowledge").iterdir()) == []
    assert run("export", tmp_path, "customers", "--json").stdout == ""
    assert 'Jo\'s "Bikes"' in run("chat", tmp_path, stdin="hello\n").stdout


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "desk.toml").write_text("# mine")
    assert "nothing was changed" in run("init", tmp_path, code=1).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["desk.toml"]


def test_chat_prints_one_object_for_each_line_and_nothing_else(starter):
    desk = starter("saas")
    (desk / "tools.py").write_text("print('noise')")
    lines = f"What are your opening hours?\n\n{'x' * 8001}\nlook at ticket 1042\n"
    done = run("chat", desk, "--json", "--verbose", stdin=lines)
    answer, empty, long, ticket = json_lines(done)
    assert (answer["outcome"], answer["agent"], answer["model_calls"]) == ("answer", "lead", 0)
    assert answer["sources"][0]["path"] == "opening-hours.md"
    assert "empty" in empty["reply"]
    assert "8,000" in long["reply"]
    assert ticket["conversation"] == answer["conversation"]
    assert ticket["actions"][0]["result"] == {"id": "TKT-1042", "status": "open"}
    assert "call: look_up_ticket" in done.stderr


def test_each_line_can_be_its_own_conversation(starter):
    first, second = json_lines(run("chat", starter("faq"), "--json", "--each", stdin="hi\nhi\n"))
    assert first["conversation"] != second["conversation"]


def test_another_user_is_denied(starter):
    desk = starter("saas")
    run("chat", desk, "--conversation", "a", "--user", "C-2001", stdin="hi\n")
    assert (
        "denied" in run("chat", desk, "--conversation", "a", "--user", "C-2002", stdin="hi\n", code=1).stderr
    )


def test_staff_work_a_conversation_from_the_terminal(starter):
    desk = starter("saas")
    run("chat", desk, "--conversation", "a", stdin="I want to speak to a person\n")
    assert "TKT-1106" in run("inbox", "list", desk).stdout
    run("inbox", "reply", desk, "TKT-1106", "Sam here [bold]", "--as", "Sam")
    assert run("chat", desk, "--conversation", "a", stdin="thanks\n").stdout == "Sam: Sam here [bold]\n\n"
    assert "Sam here [bold]" in run("inbox", "read", desk, "a").stdout
    run("inbox", "resolve", desk, "a", "--as", "Sam")
    assert "Nothing is waiting" in run("inbox", "list", desk).stdout


def test_triage_reports_on_labelled_messages_and_changes_nothing(embedder, starter):
    desk = starter("saas")
    (desk / "in.csv").write_text(
        "Message;Label\nI was billed twice;wrong_charge\nDelete my account;break_in\n"
    )
    done = run("triage", desk, desk / "in.csv", "--json")
    assert [(row["topic"], row["outcome"], row["team"]) for row in json_lines(done)] == [
        ("wrong_charge", "route", "billing"),
        ("delete_account", "route", "accounts"),
    ]
    for line in ("Accuracy: 50.0%", "Coverage: sure about 100.0%", "break_in taken for delete_account"):
        assert line in done.stderr
    assert run("export", desk, "conversations", "--json").stdout == ""


def test_export_is_csv_by_default(starter):
    rows = csv.DictReader(io.StringIO(run("export", starter("saas"), "tickets").stdout))
    assert [(row["id"], row["status"]) for row in rows] == [
        ("TKT-0991", "resolved"),
        ("TKT-1042", "open"),
        ("TKT-1105", "pending"),
    ]


def test_a_failing_conversation_shows_its_difference(starter):
    desk = starter("faq")
    (desk / "tests/conversations.yaml").write_text("name: Wrong\nturns:\n  - {say: hello, outcome: escalate}")
    assert "turn 1: expected outcome escalate, got answer" in run("test", desk, code=1).stdout


def test_doctor_names_what_to_mend(starter):
    desk = starter("saas")
    (desk / "knowledge/broken.docx").write_text("no")
    assert "broken.docx was skipped" in run("doctor", desk).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chat", "nowhere"], "has no desk.toml"),
        (["export", ".", "tikets"], "Did you mean 'tickets'?"),
        (["init", "new", "--template", "sass"], "Did you mean 'saas'?"),
        (["triage", ".", "missing.csv"], "cannot be read"),
        (["kitchen", "list", "."], "has no kitchen"),
        (["inbox", "read", ".", "nobody"], "no conversation or ticket 'nobody'"),
    ],
)
def test_a_mistake_gets_a_message(starter, arguments, message):
    assert message in run(*arguments, cwd=starter("faq"), code=1).stderr


def test_without_the_model_the_demo_says_so_once_and_works_on_words(tmp_path):
    done = run(
        "demo",
        env=os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"},
    )
    assert done.stderr.count("Matching by words alone") == 1
    assert "Forgot password" in done.stdout
    assert "Your plan is paused for 3 months" in done.stdout
    kitchen = done.stdout.partition("What the kitchen sees")[2]
    assert all(each in kitchen for each in ("table 7, Ana, 35.47", "2 × burger (no onions)", "1 × salad"))


def test_doctor_names_an_article_whose_public_password_would_be_hidden(embedder, starter):
    folder = starter("faq")
    (folder / "knowledge/wifi.md").write_text("# Wifi\n\nThe wifi password is beans2024.")
    assert "wifi.md has what looks like a secret" in run("doctor", folder).stdout
    (folder / "desk.toml").write_text(
        (folder / "desk.toml").read_text() + '\n[guards.secrets]\nallow = ["beans2024"]'
    )
    assert "looks like a secret" not in run("doctor", folder).stdout
    assert "beans2024" in run("chat", folder, stdin="How do I get on the wifi?").stdout
