"""Stripe's refunds as it documents them: idempotency keys, limits, paging, search and signed events."""

import hashlib
import hmac
import json
import re
import time

from standins.server import Answer, StandIn

KEY, WEBHOOK_SECRET = "sk_test_standin", "whsec_standin"
CREATE, LIST = "POST /v1/refunds", "GET /v1/refunds"


def error(status, code=None, message="", kind="invalid_request_error", **more):
    return Answer(status, {"error": {"type": kind, "code": code, "message": message, **more}})


def signed(body, secret=WEBHOOK_SECRET, age=0):
    """The arguments of a request that delivers an event."""
    body, at = body if isinstance(body, bytes) else json.dumps(body).encode(), int(time.time()) - age
    signature = hmac.new(secret.encode(), b"%d.%s" % (at, body), hashlib.sha256).hexdigest()
    return {"content": body, "headers": {"Stripe-Signature": f"t={at},v1={signature}"}}


def event(refund):
    return {"id": "evt_1", "object": "event", "type": "refund.updated", "data": {"object": dict(refund)}}


class Stripe(StandIn):
    def __init__(self):
        super().__init__()
        self.key, self.payments, self.refunds = KEY, {}, []
        self.next_refund = {"status": "succeeded"}
        self.breaks = None
        """With "before" or "after", the next refund ends in a 500 there, and its key keeps that answer."""
        self._kept = {}

    def take(self, payment_id, amount, currency="usd", **metadata):
        kind = "payment_intent" if payment_id.startswith("pi_") else "charge"
        payment = {"id": payment_id, "object": kind, "amount": amount, "currency": currency}
        self.payments[payment_id] = payment | {"status": "succeeded", "metadata": metadata}

    def give_back(self, payment_id, amount, **metadata):
        payment = self.payments[payment_id]
        refund = {"id": f"re_{len(self.refunds) + 1}", "object": "refund", payment["object"]: payment_id}
        self.refunds.append(refund | {"amount": amount, "metadata": metadata} | self.next_refund)
        return self.refunds[-1]

    def let_a_day_pass(self):
        self._kept.clear()

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {self.key}":
            return error(
                401, "api_key_expired", f"Expired API Key provided: {request.headers['Authorization']}"
            )
        match request.method, request.path.split("/")[2:]:
            case "POST", ["refunds"]:
                return self._once(request.headers["Idempotency-Key"], request.form)
            case "GET", ["refunds"]:
                return self._list(request.query)
            case "GET", ["refunds", name]:
                return _found({each["id"]: each for each in self.refunds}, name)
            case "GET", ["payment_intents", "search"]:
                return self._search(request.query["query"])
            case "GET", ["payment_intents" | "charges", name]:
                return _found(self.payments, name)
            case "GET", ["payment_intents" | "charges"]:
                return _page(list(self.payments.values()), request.query)
        return error(404, message="Unrecognized request URL.")

    def _once(self, key, form):
        if key not in self._kept:
            breaks, self.breaks = self.breaks, None
            answer = None if breaks == "before" else self._create(form)
            self._kept[key] = form, error(500, kind="api_error") if breaks else answer
        first, answer = self._kept[key]
        return answer if form == first else error(400, kind="idempotency_error")

    def _create(self, form):
        name, amount = form.get("payment_intent") or form["charge"], int(form["amount"])
        if name not in self.payments:
            return _found({}, name)
        standing = [each for each in self._of(name) if each["status"] not in ("failed", "canceled")]
        left = self.payments[name]["amount"] - sum(each["amount"] for each in standing)
        if not left:
            return error(400, "charge_already_refunded", f"Charge {name} has already been refunded.")
        if amount > left:
            return error(
                400, None, "Refund amount is greater than unrefunded amount on charge", param="amount"
            )
        metadata = {key[9:-1]: value for key, value in form.items() if key.startswith("metadata[")}
        return Answer(200, dict(self.give_back(name, amount, **metadata)))

    def _list(self, query):
        name = query.get("payment_intent") or query.get("charge")
        if name and name not in self.payments:
            return _found({}, name)
        return _page((self._of(name) if name else self.refunds)[::-1], query)

    def _search(self, query):
        asked = re.fullmatch(r'status:"succeeded" AND metadata\["([^"]+)"\]:"((?:[^"\\]|\\.)*)"', query)
        if not asked:
            return error(400, message="The query could not be parsed.")
        key, value = asked[1], re.sub(r"\\(.)", r"\1", asked[2]).lower()
        found = [each for each in self.payments.values() if each["metadata"].get(key, "").lower() == value]
        return Answer(200, {"object": "search_result", "data": found, "has_more": False})

    def _of(self, name):
        return [each for each in self.refunds if name in (each.get("payment_intent"), each.get("charge"))]


def _found(records, name):
    return (
        Answer(200, records[name])
        if name in records
        else error(404, "resource_missing", f"No such: '{name}'")
    )


def _page(records, query):
    after = query.get("starting_after")
    rest = records[[each["id"] for each in records].index(after) + 1 :] if after else records
    size = int(query.get("limit", 10))
    return Answer(200, {"object": "list", "data": rest[:size], "has_more": len(rest) > size})
