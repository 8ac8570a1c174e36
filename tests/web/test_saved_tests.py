"""A conversation saved as a script for `deskhand test`."""

from datetime import UTC, datetime

from helpers import Clock, mailed_codes, run
from playwright.sync_api import expect
from sites import MARKUP, barriers
from visitors import PNG, Visitor

from deskhand.office.inbox import Inbox
from deskhand.office.rehearsal import read_scripts


def test_a_saved_conversation_passes_as_it_happened(site):
    clock = Clock(datetime.now(UTC))
    served = site("shop", clock=clock)
    served.chat("What is your return policy?", "Refund the laptop", user="john@example.com")
    clock.advance(hours=1)
    served.chat("yes", "no", "*: {a} #b", "I want a person", user="john@example.com")
    served.run(Inbox(served.desk, "Sam").reply("c1", "Hello!"))
    served.chat("Hello Sam", user="john@example.com")
    api, asked = served.with_key(role="agent"), {"conversation": "c1", "name": "../Returns"}
    paths = [api.post("/api/v1/tests", json=asked).json()["path"] for _ in range(2)]
    assert paths == [f"tests/saved/{clock():%Y-%m-%d}{number}.yaml" for number in ("", "-2")]
    [script] = read_scripts(served.folder / paths[0])
    assert [turn.say for turn in script.turns][2:] == ["yes", "no", "*: {a} #b", "I want a person"]
    assert (script.turns[0].source, script.turns[2].after_minutes) == ("returns.md", 60)
    assert script.turns[3].actions == {"refund_order": "cancelled"}
    assert f"ok   {paths[0].removeprefix('tests/')}" in run("test", served.folder).stdout


def test_a_pin_does_not_reach_the_file(site):
    served = site("shop")
    served.chat("Where is my order?", "John Doe, 1234")
    api = served.with_key()
    path = api.post("/api/v1/tests", json={"conversation": "c1"}).json()["path"]
    saved = (served.folder / path).read_text(encoding="utf-8")
    assert "John Doe" in saved
    assert "PINs are never stored" in served.staff().get("/staff/gaps/test/c1").text
    assert "1234" not in saved + api.get("/api/v1/tests/proposal", params={"conversation": "c1"}).text


def test_bad_input_is_refused_and_writes_nothing(site):
    served = site("faq")
    served.chat("hello")
    sam, api, turn = served.staff(), served.with_key(), {"say": "hi", "outcome": "any", "reply_has": ""}
    for answer, status, words in [
        (sam.get("/staff/gaps/test/nobody"), 404, "no conversation"),
        (sam.submit("/gaps/test/c1", name=" ", **turn), 400, "needs a name"),
        (sam.submit("/gaps/test/c1", name="a", **turn | {"outcome": "win"}), 400, "outcome"),
        (sam.submit("/gaps/test/c1", name="a", **turn | {"say": ["a", "b"]}), 400, "Each turn needs"),
        (api.post("/api/v1/tests", json={"conversation": "c1", "turns": [{"say": " "}]}), 400, "invalid"),
        (api.post("/api/v1/tests", json={"conversation": "c1", "turns": [{"say": "a"}] * 2}), 400, "only 1"),
    ]:
        assert (answer.status_code, words in answer.text) == (status, True), words
    assert not (served.folder / "tests/saved").exists()
    assert "Saved as" not in sam.get("/staff/gaps/test/c1?saved=tests/saved/a.yaml").text


def test_staff_say_what_should_have_happened(site, tab):
    served = site("faq")
    served.chat(f"</textarea>{MARKUP}", "Are you hiring? I am Ada Lovelace", conversation="a/b?")
    page = served.sign_in(tab(), "Ana", "agent")
    page.goto(f"{served.url}/staff/gaps/test/a%2Fb%3F")
    expect(page.get_by_label("The customer says").first).to_have_value(f"</textarea>{MARKUP}")
    assert page.locator("main :is(img, b)").count() == 0
    assert barriers(page) == []
    page.get_by_label("Name").fill("Jobs")
    second = page.get_by_role("region", name="Turn 2")
    second.get_by_label("The customer says").fill("Are you hiring?")
    second.get_by_label("The assistant should").select_option("answer")
    second.get_by_label("With the words").fill("vacancies")
    page.get_by_role("button", name="Save the test").click()
    expect(page.get_by_role("status")).to_contain_text("Saved as tests/saved/")
    [saved] = (served.folder / "tests/saved").iterdir()
    assert "Ada" not in saved.read_text()
    assert "turn 2: expected outcome answer" in run("test", served.folder, code=1).stdout
    (served.folder / "knowledge/jobs.md").write_text(
        "# Are you hiring?\n\nYes, our vacancies are on the door."
    )
    assert f"ok   saved/{saved.name}" in run("test", served.folder).stdout


def test_a_conversation_with_a_photo_and_a_mailed_code_passes_as_saved(site):
    served = site("shop")
    visitor = Visitor(served)
    visitor.post("attachments", content=PNG).raise_for_status()
    visitor.say("Show my orders", "john@example.com")
    served.run(served.desk.engine.worker.catch_up())
    assert "Laptop" in visitor.say(mailed_codes(served.folder)[-1])["reply"]
    path = served.with_key().post("/api/v1/tests", json={"conversation": visitor.id}).json()["path"]
    assert f"ok   {path.removeprefix('tests/')}" in run("test", served.folder).stdout
