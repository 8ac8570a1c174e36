"""Exporting and erasing a customer, in the console and through the API."""

import json

from playwright.sync_api import expect
from sites import barriers
from visitors import Visitor


def test_an_admin_downloads_and_erases(site, tab):
    served = site("shop")
    jane = Visitor(served, "C-1003")
    jane.say("Refund the keyboard", "yes")
    page = served.sign_in(tab())
    page.get_by_role("link", name="Privacy").click()
    page.get_by_label("id or e-mail").fill("jane@example.com")
    page.get_by_role("button", name="Look up").click()
    expect(page.get_by_text("cancel this first")).to_contain_text("ORD-5004")
    served.with_key().post("/api/v1/refunds/ORD-5004/paid").raise_for_status()
    page.get_by_role("button", name="Look up").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_text())["customer"]["name"] == "Jane Smith"
    assert barriers(page) == []
    page.get_by_label("cannot be undone").check()
    page.get_by_role("button", name="Erase this customer").click()
    expect(page.get_by_role("status")).to_contain_text("has been erased")
    assert jane.get("messages").status_code == 401
    sam = served.staff()
    for path in (
        "",
        "/refunds",
        "/tickets",
        "/approvals",
        "/analytics",
        "/gaps",
        "/jobs",
        f"/inbox/{'0' * 32}",
    ):
        assert "Jane" not in sam.get(f"/staff{path}").raise_for_status().text


def test_only_an_admin_may(site):
    served, asked = site("shop"), {"customer": "C-1003"}
    kim, agent, admin = served.staff("Kim", "agent"), served.with_key("bot", "agent"), served.with_key()
    for deed in ("export", "erase"):
        assert kim.submit(f"/privacy/{deed}", who="C-1003", sure="on").status_code == 403
        assert agent.post(f"/api/v1/privacy/{deed}", json=asked).status_code == 403
    assert served.staff().submit("/privacy/erase", who="C-1003").status_code == 400
    assert admin.post("/api/v1/privacy/erase", json=asked).json()["orders"] == 1
    assert admin.post("/api/v1/privacy/export", json=asked).status_code == 404
    assert admin.post("/api/v1/privacy/allow", json=asked).status_code == 204
