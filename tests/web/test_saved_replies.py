import re

from playwright.sync_api import expect
from sites import MARKUP, barriers, words


def ids(answer):
    return re.findall(r'name="reply" value="(\d+)"', answer.text)


def test_a_reply_is_saved_found_and_sent(site, tab):
    served = site("saas")
    served.chat("I want to talk to a person")
    page = served.sign_in(tab(), "Ana", "agent")
    page.get_by_role("link", name="Saved replies").click()
    expect(page.get_by_text("No saved replies yet")).to_be_visible()
    adding, late = page.locator("form", has_text="New saved reply"), f'Sorry for the "wait".\n{MARKUP}'
    for title, text in (("Greeting", "Hello!"), (f"Late {MARKUP}", late)):
        adding.get_by_label("Title").fill(title)
        adding.get_by_label("Text").fill(text)
        adding.get_by_role("button", name="Add").click()
        expect(page.locator("summary", has_text=title)).to_be_visible()
    assert barriers(page) == []

    page.goto(f"{served.url}/staff/inbox/c1")
    page.get_by_label("Message").press("/")
    page.keyboard.type("sorry")
    expect(page.get_by_role("button", name="Greeting")).to_be_hidden()
    assert barriers(page) == []
    page.keyboard.press("Enter")
    expect(page.get_by_label("Message")).to_have_value(late)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".from-staff")).to_contain_text(MARKUP)
    assert served.run(served.desk.history("c1"))[-1].text == late

    page.goto(f"{served.url}/staff/replies")
    page.locator("summary", has_text="Late").click()
    assert page.locator("main :is(img, b)").count() == 0
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("main summary")).to_have_count(1)


def test_the_team_shares_them(site):
    served = site("saas")
    sam, ana = served.staff(), served.staff("Ana", "agent")
    [reply] = ids(sam.submit("/replies", title="Closing", text="Anything else?"))
    ana.submit("/replies", reply=reply, title="Goodbye", text="Take care.")
    assert "Goodbye Take care." in words(sam.get("/staff/replies"))
    assert ids(ana.submit("/replies/delete", reply=reply)) == []
    late = sam.submit("/replies", reply=reply, title="Closing", text="Bye.")
    assert late.status_code == 404 and "A colleague may have deleted it" in late.text


def test_a_wrong_one_is_refused(site):
    sam = site("saas").staff()
    saved = ids(sam.submit("/replies", title="Closing", text="Anything else?"))
    for title, text in (("", "a"), ("a", " "), ("a" * 81, "a"), ("a", "a" * 20_000), (" CLOSING ", "a")):
        assert sam.submit("/replies", title=title, text=text).status_code == 400
    assert [sam.submit("/replies/delete", reply=each).status_code for each in ("x", "9" * 30)] == [400, 404]
    assert ids(sam.get("/staff/replies")) == saved
