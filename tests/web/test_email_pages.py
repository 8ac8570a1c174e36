import re

import pytest
from helpers import refunds
from playwright.sync_api import expect
from sites import MARKUP, PHONE, barriers
from standins.post_office import PASSWORD, letter

from deskhand import Inbox
from deskhand.channels.email import collecting
from deskhand.core import conversations
from deskhand.store import schema


@pytest.fixture
def shop(site, post, monkeypatch):
    monkeypatch.setenv("DESKHAND_MAIL_PASSWORD", PASSWORD)
    served = site("shop", more=f'{post.toml}[web]\nurl = "https://help.acme.example"')
    served.run(served.desk.prepare())
    return served


def deliver(shop, post, *letters):
    for each in letters:
        post.drop(each)
    shop.run(collecting.watch(shop.desk))
    shop.run(shop.desk.run_due())


def test_a_refund_by_e_mail_from_the_draft_to_the_button(shop, post, tab):
    asked = letter("Hi,\n\nPlease refund my laptop.\n\nThanks,\nJohn\n" + MARKUP[:28], subject=MARKUP)
    asked.add_attachment(b"%PDF-1.4", "application", "pdf", filename="invoice.pdf")
    deliver(shop, post, asked, letter("How long does shipping take?", "sue@example.org"))
    staff = shop.sign_in(tab())
    staff.get_by_role("link", name="sue@example.org").click()
    expect(staff.locator("#customer").get_by_text("Unverified", exact=True)).to_be_visible()
    staff.get_by_role("link", name="John Doe").first.click()
    expect(staff.locator("#customer")).to_contain_text("Unverified: anybody can forge a sender")
    for shown in (f"Subject: {MARKUP}", "invoice.pdf", "Please refund my laptop."):
        expect(staff.locator("#transcript")).to_contain_text(shown)
    assert barriers(staff) == []
    staff.get_by_role("button", name="Send draft").click()
    expect(staff.locator("#transcript")).to_contain_text("Shall I refund")
    deliver(shop, post)
    [path] = re.findall(r"/confirm/\w+", post.sent[0].get_content())
    customer = tab(**PHONE)
    customer.goto(shop.url + path)
    assert (barriers(customer), refunds(shop.desk)) == ([], [])
    customer.get_by_role("button", name="Confirm").click()
    expect(customer.get_by_role("heading")).to_have_text("Thank you")
    assert refunds(shop.desk) == [("ORD-5003", "1200.00", "pending")]


def test_an_open_chat_tells_the_desk_that_staffs_reply_needs_no_e_mail(shop, tab):
    def chats():
        with shop.desk.wiring.database.reading() as db:
            return conversations.where(db, schema.conversations.c.channel == "web")

    page = tab()
    page.goto(f"{shop.url}/chat")
    page.get_by_role("button", name="Talk to a person").click()
    expect(page.locator("#log")).to_contain_text("TKT-")
    [chat] = chats()

    def reports_the_reply(answer):
        return answer.url.endswith("/seen") and answer.request.post_data_json["seq"] > chat.last_seq

    with page.expect_response(reports_the_reply):
        shop.run(Inbox(shop.desk, "Sam").reply(chat.id, "Hello!"))
    assert chats()[0].unread_seq is None
