"""The widget in Chromium, on a site of another origin."""

import gzip
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import mailed_codes, records
from playwright.sync_api import expect
from sites import MARKUP, PHONE, barriers
from visitors import PNG, user_token

from deskhand import Inbox


@pytest.fixture
def shopfront(site):
    """Serves a desk, and a page elsewhere that has its script tag. `/TOKEN` has a customer signed in."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            tag = (
                f'<script src="{server.desk.url}/widget.js" data-user-token="{self.path[1:]}" async></script>'
            )
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1>{tag}'.encode())

        def log_message(self, *_):
            pass

    def start(template, more="", is_allowed=True):
        front = f"http://localhost:{server.server_port}"
        server.desk = site(template, more=f"{more}\n[web]\norigins = {[front] * is_allowed}")
        server.desk.front = front
        return server.desk

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield start
        server.shutdown()


def opened(page, url):
    page.goto(url)
    page.get_by_role("button", name="Open the chat").click()
    chat = page.locator("iframe").element_handle().content_frame()
    chat.wait_for_selector("#log[aria-live=polite]", state="attached")
    return chat


def write(chat, text):
    chat.get_by_role("textbox", name="Message").fill(text)
    chat.get_by_role("textbox", name="Message").press("Enter")


def shows(chat, text):
    expect(chat.get_by_role("log")).to_contain_text(text)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def prove(chat, secret, name=None):
    if name:
        chat.get_by_label("Full name").fill(name)
    chat.get_by_label("PIN or code").fill(secret)
    assert chat.get_by_label("PIN or code").get_attribute("type") == "password"
    press(chat, "Verify")


def test_a_large_refund_is_verified_confirmed_approved_and_seen_live(shopfront, tab):
    shop = shopfront("shop")
    chat, console = opened(tab(), shop.front), shop.sign_in(tab())
    write(chat, "Please refund the monitors")
    expect(chat.get_by_label("PIN or code")).to_be_visible()
    assert barriers(chat) == []
    prove(chat, "2468", "María José O'Neill")
    expect(chat.get_by_label("Full name")).to_be_hidden()
    shows(chat, "What's the code?")
    shop.run(shop.desk.engine.worker.catch_up())
    prove(chat, mailed_codes(shop.folder)[-1])
    shows(chat, "$2,400.00")
    expect(chat.get_by_role("button", name="Confirm")).to_be_visible()
    assert barriers(chat) == []
    press(chat, "Confirm")
    console.goto(f"{shop.url}/staff/approvals")
    console.on("dialog", lambda dialog: dialog.accept())
    expect(console.get_by_role("main")).to_contain_text("$2,400.00")
    assert records(shop.desk, "refunds") == []
    console.get_by_role("button", name=re.compile("^Approve")).click()
    shows(chat, "has approved")
    assert [each["amount"] for each in records(shop.desk, "refunds")] == ["2400.00"]
    assert "2468" not in chat.locator("main").inner_text()


def test_staff_take_over_hand_back_and_resolve_and_the_customer_rates(shopfront, tab):
    shop = shopfront("shop")
    chat, console = (
        opened(tab(color_scheme="dark"), f"{shop.front}/{user_token('C-1002')}"),
        shop.sign_in(tab()),
    )
    write(chat, "Refund the laptop")
    expect(chat.get_by_role("button", name="Confirm")).to_be_visible()
    conversation = records(shop.desk, "conversations")[-1]["id"]
    console.goto(f"{shop.url}/staff/inbox/{conversation}")
    press(console, "Take")
    expect(chat.get_by_role("button", name="Confirm")).to_be_hidden()
    write(chat, "Is anyone there?")
    expect(console.get_by_role("region", name="Transcript")).to_contain_text("Is anyone there?")
    console.get_by_role("textbox", name="Message").fill(f"Sam here. {MARKUP}")
    press(console, "Send")
    shows(chat, f"Sam here. {MARKUP}")
    assert chat.locator(".from-assistant").count() == 1
    press(console, "Hand back")
    expect(chat.locator("#standing")).to_have_text("Automated assistant")
    write(chat, "How long does delivery take?")
    shows(chat, "5–7 business days")
    press(console, "Resolve")
    chat.get_by_label("4 out of 5").check()
    assert barriers(chat) == []
    press(chat, "Send rating")
    expect(chat.get_by_text("Thank you for your rating.")).to_be_visible()
    assert [int(each["rating"]) for each in records(shop.desk, "feedback")] == [4]
    assert records(shop.desk, "refunds") == []


def test_a_tables_order_reaches_the_kitchen_board(site, tab):
    restaurant = site("restaurant")
    board, diner = restaurant.sign_in(tab()), tab(**PHONE)
    board.goto(f"{restaurant.url}/staff/kitchen")
    diner.goto(f"{restaurant.url}/chat?table=7")
    write(diner, "I'm Ana. Two burgers, two fries and three sodas please")
    expect(diner.locator(".card")).to_contain_text("$41.43")
    assert barriers(diner) == []
    press(diner, "Confirm")
    shows(diner, "ORD-1001")
    expect(board.get_by_role("main")).to_contain_text("ORD-1001")
    expect(board.get_by_role("main")).to_contain_text("Table 7")
    diner.reload()
    shows(diner, "ORD-1001")
    diner.goto(f"{restaurant.url}/chat?table=8")
    diner.wait_for_selector("#log[aria-live=polite]", state="attached")
    expect(diner.get_by_role("log")).to_be_empty()


def test_the_widget_stores_and_fetches_nothing_until_it_is_opened_and_stays_small(shopfront, tab):
    shop, page, fetched = shopfront("shop"), tab(), []
    page.on("request", lambda request: request.url.startswith(shop.url) and fetched.append(request.url))
    page.goto(shop.front)
    expect(page.get_by_role("button", name="Open the chat")).to_be_visible()
    assert barriers(page) == []
    assert fetched == [f"{shop.url}/widget.js"]
    assert page.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
    assert page.evaluate("sessionStorage.length") == 0
    assert barriers(opened(page, shop.front)) == []
    sizes = {url: len(gzip.compress(shop.client().get(url).content)) for url in fetched}
    assert sizes[fetched[0]] < 5000
    assert sum(sizes.values()) < 60_000


def test_a_visitor_keeps_their_history_and_hears_of_a_reply_by_keyboard_alone(shopfront, tab):
    shop, page = shopfront("shop"), tab()
    page.goto(shop.front)
    page.get_by_role("button", name="Open the chat").press("Enter")
    chat = page.frame_locator("iframe")
    expect(chat.get_by_role("textbox", name="Message")).to_be_focused()
    page.keyboard.type(f"Hello {MARKUP}")
    page.keyboard.press("Enter")
    shows(chat, "automated assistant")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Open the chat")).to_be_focused()
    page.reload()
    expect(chat.locator("#log[aria-live=polite]")).to_contain_text(f"Hello {MARKUP}")
    conversation = records(shop.desk, "conversations")[-1]["id"]
    shop.run(Inbox(shop.desk, "Sam").reply(conversation, "Still there?"))
    page.get_by_role("button", name="Open the chat, 1 new").click()
    shows(chat, "Still there?")


def test_history_comes_back_to_its_customer_and_to_nobody_else_at_that_browser(shopfront, tab):
    shop, page = shopfront("shop"), tab()
    chat = opened(page, f"{shop.front}/{user_token('C-1001')}")
    write(chat, "Where is ORD-5001?")
    expect(chat.locator(".card")).to_contain_text("TRK-88421")
    assert page.context.storage_state() == {"cookies": [], "origins": []}
    page.evaluate("Deskhand('signOut')")
    expect(chat.get_by_role("log")).to_be_empty()
    write(chat, "A stranger's question")
    shows(chat, "automated assistant")
    page.evaluate("token => Deskhand('signIn', async () => token)", user_token("C-1002"))
    expect(chat.get_by_role("log")).to_be_empty()
    write(chat, "Show my orders")
    shows(chat, "Laptop")
    assert not re.search("TRK-88421|stranger", chat.locator("main").inner_text())
    page.evaluate("token => Deskhand('signIn', token)", user_token("C-1001"))
    shows(chat, "TRK-88421")
    assert "Laptop" not in chat.locator("main").inner_text()
    page.goto(shop.front)
    expect(page.frame_locator("iframe").locator("#log[aria-live=polite]")).to_be_empty()


def test_a_message_that_fails_is_kept_and_a_photo_reaches_staff(site, tab):
    shop, page = site("shop"), tab(**PHONE)
    page.goto(f"{shop.url}/chat")
    press(page, "How long does delivery take?")
    shows(page, "5–7 business days")
    page.context.set_offline(True)
    write(page, "It came broken")
    expect(page.get_by_text("Not sent.")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.get_by_role("log").get_by_text("It came broken")).to_have_count(1)
    page.locator("#file").set_input_files(
        {"name": f"{MARKUP[:28]}.png", "mimeType": "image/png", "buffer": PNG}
    )
    expect(page.locator(".file img")).to_have_js_property("naturalWidth", 1)
    press(page, "Talk to a person")
    expect(page.locator("#standing")).to_have_text("Waiting for a person")
    console = shop.sign_in(tab())
    console.goto(f"{shop.url}/staff/inbox/{records(shop.desk, 'conversations')[-1]['id']}")
    expect(console.locator(".file img")).to_have_js_property("naturalWidth", 1)


def test_a_draft_is_edited_in_the_console_and_arrives_live(site, tab):
    shop, page = site("shop"), tab()
    console = shop.sign_in(tab())
    console.goto(f"{shop.url}/staff/channels")
    console.locator("#web-drafts").click()
    expect(console.locator("#web-drafts")).to_have_attribute("aria-pressed", "true")
    assert barriers(console) == []
    page.goto(f"{shop.url}/chat")
    write(page, "How long does delivery take?")
    expect(page.get_by_text("The team will reply here.")).to_be_visible()
    console.goto(f"{shop.url}/staff")
    console.get_by_role("link", name="How long does delivery take?").click()
    console.get_by_label("The assistant's draft").fill("About a week.")
    assert barriers(console) == []
    press(console, "Send draft")
    shows(page, "About a week.")
    expect(console.get_by_label("The assistant's draft")).to_be_hidden()


def test_a_site_that_is_not_allowed_gets_no_widget_and_is_told_why(shopfront, tab):
    shop, page = shopfront("faq", is_allowed=False), tab()
    with page.expect_console_message(lambda said: f'add "{shop.front}" to origins' in said.text):
        page.goto(shop.front)
    assert page.get_by_role("button").count() == 0


def test_the_page_takes_the_businesss_name_as_text_any_colour_and_the_browsers_language(site, tab):
    faq, page = site("faq", more='[widget]\ncolour = "#ffe600"', name=MARKUP), tab(locale="es-MX")
    page.goto(f"{faq.url}/chat")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    press(page, "Hablar con una persona")
    shows(page, f"asistente automático de {MARKUP}")
    assert barriers(page) == []


@pytest.mark.parametrize("then", ["reloads", "rates", "writes"])
def test_ending_a_chat_leaves_nothing_for_the_next_person(shopfront, tab, then):
    shop, page = shopfront("shop"), tab()
    chat = opened(page, shop.front)
    write(chat, "I'm John Doe, PIN 1234. Show my orders")
    shows(chat, "Laptop")
    kept = json.loads(page.evaluate("Object.values(localStorage)[0]"))
    press(chat, "End chat")
    expect(chat.get_by_role("log")).to_be_empty()
    page.wait_for_function("localStorage.length === 0")
    if then == "reloads":
        page.reload()
        chat = page.frame_locator("iframe")
        expect(chat.locator("#log[aria-live=polite]")).to_be_empty()
    elif then == "rates":
        chat.get_by_label("5 out of 5").check()
        with page.expect_response(f"**/{kept['id']}/token"):
            press(chat, "Send rating")
        given_up = shop.client(headers={"Authorization": f"Bearer {kept['token']}"})
        assert given_up.get(f"/api/v1/conversations/{kept['id']}/messages").status_code == 401
    write(chat, "Refund the laptop")
    shows(chat, "verify who you are")


def test_the_masked_form_takes_the_focus_keeps_the_name_and_accepts_an_address_alone(site, tab):
    shop, page = site("shop"), tab()
    page.goto(f"{shop.url}/chat")
    write(page, "Where is my order?")
    expect(page.get_by_label("Full name")).to_be_focused()
    prove(page, "9999", "John Doe")
    expect(page.locator(".from-assistant")).to_have_count(2)
    expect(page.get_by_label("PIN or code")).to_be_focused()
    expect(page.get_by_label("Full name")).to_have_value("John Doe")
    prove(page, "", "john@example.com")
    shows(page, "Please type the code here")
