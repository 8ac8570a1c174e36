import re

from helpers import records
from playwright.sync_api import expect
from sites import MARKUP, PASSWORD, barriers

from deskhand.office import accounts


def secret_in(answer):
    return re.search(r'id="secret">([^<]+)<', answer.text)[1]


def signs_in(served, name, password):
    return (
        served.client().post("/staff/sign-in", data={"name": name, "password": password}).status_code == 303
    )


def holder_of(served, key):
    with served.desk.wiring.database.reading() as db:
        return accounts.with_key(db, key)


def test_an_admin_adds_a_colleague_whose_password_is_shown_once(site, tab):
    served = site("faq")
    page = served.sign_in(tab())
    page.get_by_role("link", name="Team").click()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_role("button", name="Add person").click()
    assert signs_in(served, MARKUP, page.inner_text("#secret"))
    assert barriers(page) == []
    page.reload()
    expect(page.get_by_text(MARKUP)).to_have_count(1)
    assert page.locator("#secret, .notice.bad").count() == 0
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text(MARKUP)).to_have_count(0)
    page.get_by_role("link", name="Change password").last.click()
    page.wait_for_url("**/password")
    assert barriers(page) == []


def test_changes_take_effect_at_once_and_are_audited(site):
    served = site("faq")
    sam, ana = served.staff(), served.staff("Ana", "agent")
    assert ana.get("/staff/team").status_code == 403
    assert ana.submit("/team/people/role", name="Ana", role="admin").status_code == 403
    sam.submit("/team/people/role", name="ana", role="admin")
    assert ana.get("/staff/team").status_code == 200

    new = secret_in(sam.submit("/team/people/password", name="Ana"))
    assert ana.get("/staff/team").url.path == "/staff/sign-in"
    ana.post("/staff/sign-in", data={"name": "Ana", "password": new})
    assert ana.get("/staff/team").url.path == "/staff/team"
    sam.submit("/team/people/remove", name="Ana")
    assert ana.get("/staff/team").url.path == "/staff/sign-in"

    key = secret_in(sam.submit("/team/keys/add", name="crm", role="agent"))
    assert holder_of(served, key).role == "agent" and key not in sam.get("/staff/team").text
    sam.submit("/team/keys/remove", name="CRM")
    assert holder_of(served, key) is None
    assert [(row["event"], row["actor"], row["record"]) for row in records(served.desk, "audit")] == [
        ("role_changed", "staff:Sam", "Ana"),
        ("password_changed", "staff:Sam", "Ana"),
        ("account_removed", "staff:Sam", "Ana"),
        ("key_added", "staff:Sam", "crm"),
        ("key_removed", "staff:Sam", "crm"),
    ]


def test_what_is_refused_says_why(site):
    sam = site("faq").staff()
    sam.submit("/team/keys/add", name="crm")
    for path, fields, why in [
        ("people/remove", {"name": "Sam"}, "last admin"),
        ("people/role", {"name": "Sam", "role": "agent"}, "last admin"),
        ("people/add", {"name": " ＳＡＭ "}, "already an account"),
        ("people/add", {"name": "CRM"}, "already a key"),
        ("keys/add", {"name": "sam"}, "already an account"),
        ("people/add", {"name": " "}, "1 to 60"),
        ("people/add", {"name": "A\x00na", "password": PASSWORD}, "printable"),
        ("people/add", {"name": "Ana", "password": "short"}, "12 to 256"),
        ("people/add", {"name": "Ana", "password": "a" * 20}, "too easy"),
    ]:
        refused = sam.submit(f"/team/{path}", **fields)
        assert refused.status_code == 400 and why in refused.text, (path, fields)
    unknown = sam.submit("/team/people/remove", name="Sammy")
    assert unknown.status_code == 404 and "Did you mean" in unknown.text
