from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import FastAPI
from sites import MARKUP, PASSWORD, barriers

from deskhand.office import signing_in


def try_(served, name="Sam", password=PASSWORD, headers=None, **more):
    return served.client().post(
        "/staff/sign-in", data={"name": name, "password": password, **more}, headers=headers
    )


def test_staff_sign_in_reach_the_page_they_asked_for_and_sign_out(site, tab):
    served, page = site("faq"), tab()
    page.goto(f"{served.url}/staff/approvals?from=mail")
    assert "deskhand staff add" in page.inner_text("main")
    served.hire()
    for password in ("a wrong one", PASSWORD):
        assert barriers(page) == []
        page.get_by_label("Name").fill("sam ")
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{served.url}/staff/approvals?from=mail")
    [cookie] = page.context.cookies()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in")
    kept = served.client(cookies={cookie["name"]: cookie["value"]})
    assert kept.get("/staff").headers["location"] == "/staff/sign-in"
    assert served.staff().submit("/sign-out", csrf="stale").status_code == 403


def test_signing_in_leads_nowhere_but_the_console_even_when_mounted(site):
    def mounted(app):
        outer = FastAPI()
        outer.mount("/help", app)
        return outer

    served = site("faq", wrap=mounted)
    served.hire()
    client = served.client()
    assert client.get("/help/staff/team").headers["location"] == "/help/staff/sign-in?next=%2Fteam"
    outside = [
        "https://elsewhere.example",
        "@elsewhere.example",
        "/../../out",
        "/%2e%2E/out",
        "/..\\out",
        "/a\nb",
    ]
    for asked, reached in {"/team": "/help/staff/team", **dict.fromkeys(outside, "/help/staff")}.items():
        answer = client.post("/help/staff/sign-in", data={"name": "Sam", "password": PASSWORD, "next": asked})
        assert answer.headers["location"] == reached
    assert "Path=/help/staff" in answer.headers["set-cookie"]


def test_the_cookie_is_secure_everywhere_but_on_plain_loopback(site):
    served = site("faq")
    served.hire()
    cookie = try_(served).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie
    # A proxy that ends TLS may pass on neither the scheme nor the host.
    proxied = {"Origin": "https://help.example", "Sec-Fetch-Site": "same-origin"}
    for headers in (proxied, {"Host": "help.example"}):
        assert "Secure" in try_(served, headers=headers).headers["set-cookie"]

    bare = {"Host": "help.example", "Origin": "http://help.example"}
    refused = try_(served, headers=bare)
    assert "plain HTTP" in refused.text and "set-cookie" not in refused.headers
    assert "plain HTTP" in served.client().get("/staff/sign-in", headers={"Host": "help.example"}).text
    for fine in ({}, {"Host": "help.example", "Sec-Fetch-Site": "none"}):
        assert "plain HTTP" not in served.client().get("/staff/sign-in", headers=fine).text


def test_another_sites_form_signs_nobody_in(site):
    served = site("faq")
    served.hire()
    foreign = [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "null"}]
    for headers in [*foreign, {"Origin": "https://elsewhere.example"}, {"Origin": "http://["}]:
        assert try_(served, headers=headers).status_code == 403
    assert try_(served, headers={"Origin": served.url}).status_code == 303


@pytest.mark.parametrize("name", ["Sam", MARKUP])
def test_known_and_unknown_names_cost_a_hash_each_until_tries_run_out(site, clock, monkeypatch, name):
    served, hashes, real = site("faq", clock=clock), [], signing_in.matches
    served.hire()
    monkeypatch.setattr(signing_in, "matches", lambda *given: hashes.append(1) or real(*given))
    with ThreadPoolExecutor(8) as together:
        answers = list(together.map(lambda _: try_(served, name, "a wrong one"), range(8)))
    assert sorted(each.status_code for each in answers) == [401] * 5 + [429] * 3
    clock.advance(minutes=5)
    refused = try_(served, name)
    assert (refused.status_code, refused.headers["retry-after"], len(hashes)) == (429, "600", 5)
    assert MARKUP not in refused.text
    clock.advance(minutes=10)
    assert try_(served).status_code == 303


def test_anyone_changes_their_own_password_and_other_sessions_end(site, clock):
    served, new = site("faq", clock=clock), "four unrelated long words"
    here, elsewhere = served.staff("Ana", "agent"), served.staff("Ana", "agent")
    for (current, chosen, again), why in {
        ("not it", new, new): "your current password",
        (PASSWORD, new, "a slip"): "differ",
        (PASSWORD, "short", "short"): "12 to 256",
    }.items():
        refused = here.submit("/password", current=current, new=chosen, again=again)
        assert refused.status_code == 400 and why in refused.text
    assert "is changed" in here.submit("/password", current=PASSWORD, new=new, again=new).text
    assert elsewhere.get("/staff/password").url.path == "/staff/sign-in"
    assert [try_(served, "Ana", each).status_code for each in (PASSWORD, new)] == [401, 303]
    clock.advance(hours=12)
    assert here.get("/staff/password").url.path == "/staff/sign-in"
