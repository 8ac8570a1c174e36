import re

import pytest
from fastapi.routing import iter_route_contexts
from helpers import Clock
from visitors import Visitor

from deskhand import Desk, SetupError

OPEN = {
    *("GET " + path for path in ("/", "/chat", "/widget.js", "/widget/frame", "/widget/colours.css")),
    *("GET " + path for path in ("/healthz", "/readyz", "/metrics", "/openapi.json", "/staff/sign-in")),
    "POST /staff/sign-in",
    "POST /api/v1/conversations",
    # These carry their proof in the path or in a signature, and have tests of their own.
    "GET /confirm/{token}",
    "POST /confirm/{token}",
    "POST /hooks/stripe",
}


def routes(site):
    found = iter_route_contexts(site.app.routes)
    return [(method, each.path) for each in found for method in each.methods or () if method != "HEAD"]


def test_every_route_demands_its_own_credential_and_takes_no_other(site):
    shop = site("shop")
    visitor, other, staff = Visitor(shop), Visitor(shop), shop.staff()
    visitor.say("Hello")
    holders = {"nobody": shop.client(), "other": other.http, "owner": visitor.http, "key": shop.with_key()}
    holders["staff"] = shop.client(
        headers={"Cookie": f"deskhand_session={staff.cookies['deskhand_session']}"}
    )
    guarded = [(method, path) for method, path in routes(shop) if f"{method} {path}" not in OPEN]
    assert len(guarded) == len(routes(shop)) - len(OPEN) > 50
    for method, path in sorted(guarded, key=lambda each: each[0] == "DELETE"):
        is_page, is_customers = path.startswith("/staff"), path.startswith("/api/v1/conversations/")
        right = "staff" if is_page else "owner" if is_customers else "key"
        url = re.sub(r"{.*?}", "1", path.replace("{id}", visitor.id))
        for name, client in holders.items():
            with client.stream(method, url) as response:
                status, location = response.status_code, response.headers.get("location", "")
            is_refused = (status == 303 and "/sign-in" in location) if is_page else status in (401, 403)
            assert is_refused == (name != right), (method, path, name, status)
            if name == right == "staff" and method != "GET":
                assert status == 403, f"{path} takes a form without its CSRF token"


def test_a_conversation_is_limited_and_then_allowed_again(site):
    clock = Clock()
    saas = site("saas", more="[web]\nconversation_requests = 2", clock=clock)
    visitor = Visitor(saas)
    visitor.say("Hello", "Hello")
    refused = visitor.post("messages", json={"text": "Hello"})
    assert (refused.status_code, refused.json()["error"]["code"]) == (429, "too_many")
    assert len(visitor.messages) == 4
    assert Visitor(saas).say("Hello")["outcome"] == "answer"
    clock.advance(seconds=int(refused.headers["retry-after"]))
    assert visitor.say("Hello")["outcome"] == "answer"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "statuses"),
    [
        ("[]", ["192.0.2.1", "192.0.2.2"], [201, 429]),
        ('["127.0.0.1"]', ["192.0.2.1", "192.0.2.2", "192.0.2.1"], [201, 201, 429]),
        ('["127.0.0.0/8"]', ["192.0.2.7, 192.0.2.1", "192.0.2.8, 192.0.2.1"], [201, 429]),
        ('["127.0.0.1"]', ["2001:db8::1", "2001:db8:1::1", "2001:db8::2"], [201, 201, 429]),
    ],
)
def test_an_address_is_limited_and_only_a_named_proxy_says_which(site, proxies, forwarded, statuses):
    client = site("faq", more=f"[web]\naddress_requests = 1\nproxies = {proxies}", clock=Clock()).client()
    opened = [client.post("/api/v1/conversations", headers={"X-Forwarded-For": each}) for each in forwarded]
    assert [each.status_code for each in opened] == statuses


def test_too_much_gets_413_and_malformed_input_gets_400(site):
    saas = site("saas")
    visitor, as_json = Visitor(saas), {"Content-Type": "application/json"}
    url = f"{visitor.path}/messages"
    for body in (bytes(3_000_000), iter([bytes(1_000_000)] * 3)):
        refused = visitor.http.post(url, content=body, headers=as_json)
        assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")
    assert saas.client().post("/staff/sign-in", data={"name": "x" * 3_000_000}).status_code in (400, 413)
    for body in (b"", b"{", b"\xff\xfe", b"[" * 100_000, b'{"text": 1}', b'{"text": " "}', b'{"text": NaN}'):
        refused = visitor.http.post(url, content=body, headers=as_json)
        assert (refused.status_code, refused.json()["error"]["code"]) == (400, "invalid")
    assert visitor.http.post(url, content=b'{"text": "a\\ud800\\u0000"}', headers=as_json).status_code < 500
    assert "8,000" in visitor.post("messages", json={"text": "a" * 9000}).json()["error"]["message"]


def test_only_allowed_origins_may_call_or_frame_the_desk(site):
    saas = site("saas", more='[web]\norigins = ["HTTPS://Shop.example:443/"]')
    ours, theirs = (saas.client(headers={"Origin": f"https://{host}.example"}) for host in ("shop", "other"))
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    assert ours.options("/api/v1/conversations", headers=asks).status_code == 200
    assert ours.post("/api/v1/conversations").headers["access-control-allow-origin"] == "https://shop.example"
    assert theirs.post("/api/v1/conversations").status_code == 403
    assert "access-control-allow-origin" not in ours.get("/staff/sign-in").headers
    assert (
        ours.get("/widget/frame").headers["content-security-policy"].endswith("'self' https://shop.example")
    )
    for path in ("/chat", "/staff/sign-in", "/healthz", "/nothing"):
        policy = ours.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'self';")
        assert policy.endswith("frame-ancestors 'none'")


@pytest.mark.parametrize(
    "origin", ["*", "shop.example", "https://shop.example/help", "https://a; script-src *"]
)
def test_an_origin_must_be_one(origin):
    with pytest.raises(SetupError, match="is not an origin"):
        Desk({"web": {"origins": [origin]}})


def test_health_and_metrics_say_nothing_personal(site):
    saas = site("saas")
    visitor = Visitor(saas)
    visitor.say("Get me a person")
    assert saas.client().get("/healthz").json() == {"status": "ok"}
    metrics = saas.client().get("/metrics").text
    assert 'deskhand_request_seconds_count{route="send_message",status="200"} 1' in metrics
    assert "deskhand_queued_conversations 1" in metrics
    assert visitor.id not in metrics
