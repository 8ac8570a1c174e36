"""What staff do, through an API key."""

from helpers import Obedient, mailed_codes, new_tickets, records, refunds
from sites import MARKUP

from deskhand import Caller, Context, tool
from deskhand.office.paging import PAGE_SIZE


class Api:
    def __init__(self, served, name="crm", role="agent"):
        self.client = served.with_key(name, role)

    def get(self, path, **query):
        answer = self.client.get(f"/api/v1{path}", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, path, /, key=None, **body):
        return self.client.post(f"/api/v1{path}", json=body or None, headers=key and {"Idempotency-Key": key})

    def do(self, path, /, **body):
        answer = self.post(path, **body)
        assert answer.is_success, answer.text
        return answer.content and answer.json()

    def ids(self, path, **query):
        return [each["id"] for each in self.get(path, **query)["items"]]


def heard(served, conversation="c1", user=None):
    return [
        event.text for event in served.run(served.desk.history(conversation, caller=user and Caller(user)))
    ]


def test_a_conversation_is_read_answered_and_handed_back(site):
    served, odd, path = site("saas"), "a/b?", "/inbox/a%2Fb%3F"
    api = Api(served)
    served.chat("How do I reset my password?", "I want to talk to a person", conversation=odd)
    [row] = api.get("/inbox")["items"]
    assert (row["id"], row["status"], row["preview"]) == (odd, "queued", "How do I reset my password?")
    assert api.ids("/inbox", search="password") == [odd] and api.ids("/inbox", search="parrot") == []
    assert api.get(path)["events"][1]["turn"]["sources"][0]["path"] == "resetting-your-password.md"
    assert api.do(f"{path}/suggest")["suggestion"]["source"]["path"] == "resetting-your-password.md"

    api.do(f"{path}/note", text="A secret note")
    for _ in range(2):
        api.do(f"{path}/reply", text=MARKUP, key="1")
    assert served.chat("Thanks, one more thing", conversation=odd).outcome == "silent"
    assert heard(served, odd).count(MARKUP) == 1 and "A secret note" not in heard(served, odd)
    written = [each for each in api.get(path)["events"] if each["author"] == "staff"]
    assert [(each["author_name"], each["visibility"]) for each in written] == [
        ("crm", "private"),
        ("crm", "public"),
    ]
    assert api.ids("/inbox", view="mine") == [odd]

    api.do(f"{path}/hand-back")
    assert served.chat("How do I export my data?", conversation=odd).outcome == "answer"
    api.do(f"{path}/resolve")
    assert api.ids("/inbox", view="resolved") == [odd] and new_tickets(served.desk)[0]["status"] == "resolved"


def test_a_colleagues_conversation_is_theirs_until_taken_by_force(site):
    served = site("saas")
    api, other = Api(served), Api(served, "slack")
    served.hire("Ana")
    served.chat("I want to talk to a person")
    other.do("/inbox/c1/note", text="From one", key="1")
    api.do("/inbox/c1/note", text="From another", key="1")
    assert [each["text"] for each in api.get("/inbox/c1")["events"][-2:]] == ["From one", "From another"]
    assert api.get("/recipients")["colleagues"] == ["Ana"]
    api.do("/inbox/c1/reassign", colleague="ana")
    refused = [
        api.post("/inbox/c1/reply", text="Hi"),
        api.post("/inbox/c1/take"),
        api.post("/inbox/c1/resolve"),
    ]
    assert [each.json()["error"]["code"] for each in refused] == ["conflict"] * 3
    api.do("/inbox/c1/take", force=True)
    assert "Did you mean 'billing'" in api.post("/inbox/c1/reassign", team="biling").text
    api.do("/inbox/c1/reassign", team="billing")
    assert api.ids("/inbox", team="billing") == ["c1"] and api.ids("/inbox", team="security") == []
    assert api.post("/inbox/nobody/take").status_code == 404


def test_a_key_at_work_is_not_staff_online(site, clock):
    served = site("saas", clock=clock)
    api = Api(served)
    served.chat("I was charged twice this month", conversation="other")
    api.get("/inbox"), api.get("/tickets"), api.do("/inbox/other/note", text="Seen")
    assert "minutes" not in served.chat("I want to talk to a person").reply
    served.staff().get("/staff")
    assert "minutes" in served.chat("I want to talk to a person", conversation="c2").reply


def test_a_long_list_comes_in_pages(site):
    served = site("faq", brain=Obedient())
    api, names = Api(served), [f"c{each}" for each in range(PAGE_SIZE + 2)]
    for name in names:
        served.chat("Hello", conversation=name)
    first = api.get("/inbox", view="all")
    last = api.get("/inbox", view="all", after=first["next"])
    assert [each["id"] for each in first["items"] + last["items"]] == names[::-1] and last["next"] is None
    for query in ({"after": "nonsense"}, {"view": "best"}, {"search": "word " * 9}):
        assert api.client.get("/api/v1/inbox", params=query).status_code == 400


def test_a_ticket_is_worked_to_its_end(site):
    served = site("saas")
    api = Api(served)
    served.chat("I was charged twice this month")
    [ticket] = new_tickets(served.desk)
    path = f"/tickets/{ticket['id']}"
    assert ticket["id"] in api.ids("/tickets", team="billing", priority="high")
    api.do(f"{path}/note", text="Asked the bank")
    api.do(f"{path}/reassign", team="accounts")
    api.do(f"{path}/priority", priority="urgent")
    api.do(f"{path}/status", status="resolved")
    found = api.get(path)
    changed = {"team": "accounts", "priority": "urgent", "status": "resolved", "conversation": "c1"}
    assert changed.items() <= found["ticket"].items()
    assert [each["text"] for each in found["notes"] if each["author"] == "crm"] == ["Asked the bank"]
    assert api.ids("/tickets", search="bank") == [ticket["id"]] and api.ids("/inbox", view="resolved") == [
        "c1"
    ]
    assert api.post("/tickets/TKT-9/note", text="Lost").status_code == 404


def test_saved_replies_are_shared_with_the_console(site):
    served = site("faq")
    api = Api(served)
    path = f"/api/v1/saved-replies/{api.do('/saved-replies', title='Hello', text='Hi')['id']}"
    changed = api.client.put(path, json={"title": "Hello", "text": "Good morning"}).json()
    assert api.get("/saved-replies")["items"] == [changed]
    assert "Good morning" in served.staff().get("/staff/replies").text
    assert [api.client.delete(each).status_code for each in (path, path, path + "9" * 30)] == [204, 404, 404]


def test_a_large_refund_is_approved_on_its_facts_and_paid_once(site):
    served = site("shop")
    api = Api(served)
    served.chat("I want a refund for ORD-5007", "yes", conversation="earlier", user="C-1004")
    served.chat("I want a refund for ORD-5006", "maria@example.com, PIN 1111", "maria@example.com, PIN 2468")
    served.run(served.desk.run_due())
    served.chat(mailed_codes(served.folder)[-1], "yes")
    [request] = api.get("/approvals")["items"]
    facts = {"amount": "2400.00", "currency": "USD", "verified_by": ["pin", "code"], "wrong_tries": 1}
    assert {name: request[name] for name in facts} == facts and request["order"]["number"] == "ORD-5006"
    assert [each["amount"] for each in request["earlier_refunds"]] == ["240.00"]
    assert len(api.get("/inbox/c1")["orders"]) == 4
    api.do(f"/approvals/{request['id']}/approve")
    assert "is not waiting" in api.post(f"/approvals/{request['id']}/approve").json()["error"]["message"]

    [chair] = api.get("/refunds", stage="awaiting_goods", order="5007")["items"]
    path = f"/refunds/{chair['refund']['id']}"
    steps = ("paid", "received", "paid", "paid")
    assert [api.post(f"{path}/{step}").status_code for step in steps] == [409, 204, 204, 409]
    api.do(f"/refunds/{request['id']}/fail", reason="The card is closed.")
    assert "The card is closed." in heard(served)[-1] and api.get("/refunds") == {"items": [], "total": 0}
    assert refunds(served.desk) == [("ORD-5007", "240.00", "done"), ("ORD-5006", "2400.00", "failed")]
    assert api.client.get("/api/v1/kitchen").status_code == 404


def test_a_request_is_rejected_and_an_unknown_outcome_is_settled(site):
    @tool(confirm="Add credit?", approval=True)
    def add_credit(ctx: Context) -> str:
        """Add credit."""
        raise ConnectionError

    served = site("saas", tools=[add_credit], brain=Obedient())
    api = Api(served)
    for conversation in ("c1", "c2"):
        served.chat("add_credit", "yes", conversation=conversation)
    rejected, lost = api.ids("/approvals")
    api.do(f"/approvals/{rejected}/reject", reason="Not this month.")
    assert "Not this month." in heard(served)[-1]
    assert api.post(f"/approvals/{lost}/approve").is_client_error
    assert [(each["status"], each["currency"]) for each in api.get("/approvals")["items"]] == [
        ("unknown", None)
    ]
    api.do(f"/approvals/{lost}/settle", happened=False)
    assert api.ids("/approvals") == [] and records(served.desk, "audit")[-1]["event"] == "failed"


def test_only_an_admins_key_changes_the_team(site):
    served = site("faq")
    admin, agent = Api(served, "hr", "admin"), Api(served)
    assert agent.post("/team/keys", name="mine", role="admin").status_code == 403
    assert agent.client.get("/api/v1/team").status_code == 403

    def signs_in(issued):
        return served.client().post("/staff/sign-in", data={"name": "A/na", **issued}).status_code == 303

    first = admin.do("/team/people", name="A/na")
    assert signs_in(first)
    assert signs_in(admin.do("/team/people/A%2Fna/password")) and not signs_in(first)
    admin.do("/team/people/A%2Fna/role", role="admin")
    assert "last admin" in admin.client.delete("/api/v1/team/people/A%2Fna").text
    admin.do("/team/people", name="Sam", role="admin")
    assert admin.client.delete("/api/v1/team/people/A%2Fna").status_code == 204
    assert [(each["name"], each["role"]) for each in admin.get("/team")["people"]] == [("Sam", "admin")]

    key = admin.do("/team/keys", name="till")["key"]
    till = served.client(headers={"Authorization": f"Bearer {key}"})
    assert till.get("/api/v1/inbox").status_code == 200 and key not in str(admin.get("/team"))
    admin.client.delete("/api/v1/team/keys/till")
    assert till.get("/api/v1/inbox").status_code == 401
