"""Zendesk's ticket API on loopback, with the idempotency, limits, paging and errors that it documents."""

import base64
import html
import re
import time
from datetime import UTC, datetime
from itertools import count

from standins.server import Answer, StandIn

CLIENT, SECRET, EMAIL = "deskhand", "s3cret-of-zendesk", "admin@example.com"
ADMIN, AGENT = 1, 2
BILLING = 77

_NOT_FOUND = Answer(404, {"error": "RecordNotFound", "description": "Not found"})


def _invalid(field, why):
    return Answer(422, {"error": "RecordInvalid", "details": {field: [{"description": why}]}})


class Zendesk(StandIn):
    def __init__(self, clock):
        super().__init__()
        self._clock, self._offset = clock, time.time() - clock().timestamp()
        self.tickets, self.tokens, self.suspended, self.page_size = {}, {}, set(), 1000
        self.needs_a_field_to_solve = False
        self.users = {
            ADMIN: {"id": ADMIN, "name": "Ada Admin", "role": "admin", "email": EMAIL},
            AGENT: {"id": AGENT, "name": "Samira Haddad", "alias": "Sam", "role": "agent"},
        }
        self._ids, self._keys, self._uses = count(100), {}, {}

    @property
    def only(self):
        [ticket] = self.tickets.values()
        return ticket

    def write(self, ticket, text=None, *, by=AGENT, public=True, status=None, files=()):
        """What somebody does in Zendesk itself."""
        with self.lock:
            if text is not None:
                attached = [{"file_name": name, "content_url": f"{self.url}/files/{name}"} for name in files]
                comment = {"id": next(self._ids), "author_id": by, "public": public, "body": text}
                ticket["comments"].append(comment | {"attachments": attached})
            ticket["status"] = status or ticket["status"]
            ticket["changed"] = (self._now, next(self._ids))
            ticket["updated_at"] = datetime.fromtimestamp(self._now, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def text_of(self, ticket):
        return "\n".join(comment["body"] for comment in ticket["comments"])

    def answer(self, request):
        if request.path == "/oauth/tokens":
            return self._grant(request.form)
        if not self._is_signed_in(request.headers["Authorization"]):
            return Answer(401, {"error": "invalid_token"})
        match request.method, *request.path.removeprefix("/api/v2/").removesuffix(".json").split("/"):
            case "GET", "users", "me":
                return Answer(200, {"user": self.users[ADMIN]})
            case "GET", "groups", group:
                return Answer(200, {"group": {"id": BILLING}}) if int(group) == BILLING else _NOT_FOUND
            case "GET", "incremental", "tickets", "cursor":
                return self._over("export", 10, 60) or self._export(request.query)
            case "GET", "tickets":
                wanted = request.query["external_id"]
                found = [each for each in self._living.values() if each["external_id"] == wanted]
                return Answer(200, {"tickets": [_shown(each) for each in found]})
            case "POST", "tickets":
                return self._create_once(request)
            case _, "tickets", key, *_ if int(key) not in self._living:
                return _NOT_FOUND
            case "GET", "tickets", key:
                return Answer(200, {"ticket": _shown(self.tickets[int(key)])})
            case "GET", "tickets", key, "comments":
                return self._comments(self.tickets[int(key)], request.query)
            case "PUT", "tickets", key:
                return self._over(key, 30, 600) or self._update(
                    self.tickets[int(key)], request.json["ticket"]
                )
        raise AssertionError(f"Zendesk has no {request.method} {request.path}")

    @property
    def _now(self):
        return self._clock().timestamp() + self._offset

    @property
    def _living(self):
        return {key: ticket for key, ticket in self.tickets.items() if ticket["status"] != "deleted"}

    def _grant(self, form):
        given = form["grant_type"], form["client_id"], form["client_secret"]
        if given != ("client_credentials", CLIENT, SECRET):
            return Answer(401, {"error": "invalid_client"})
        self.tokens[token := f"token-{next(self._ids)}"] = self._now + 1800
        return Answer(200, {"access_token": token, "token_type": "bearer", "expires_in": 1800})

    def _is_signed_in(self, header):
        way, _, proof = (header or "").partition(" ")
        if way == "Basic":
            return base64.b64decode(proof).decode() == f"{EMAIL}/token:{SECRET}"
        return self.tokens.get(proof, 0) > self._now

    def _over(self, what, most, seconds):
        recent = self._uses[what] = [at for at in self._uses.get(what, []) if at > self._now - seconds]
        assert len(recent) < most, f"The rate limit of {what} was passed."
        recent.append(self._now)

    def _create_once(self, request):
        key = request.headers["Idempotency-Key"]
        at, body, answer = self._keys.get(key, (0, None, None))
        if at > self._now - 2 * 3600:
            if body != request.body:
                return Answer(400, {"error": "IdempotentRequestError"})
            return Answer(answer.status, answer.body, {"x-idempotency-lookup": "hit"})
        answer = self._create(request.json["ticket"])
        if key:
            self._keys[key] = self._now, request.body, answer
        return answer

    def _create(self, given):
        requester = given.pop("requester", None)
        if requester and requester["email"] in self.suspended:
            return _invalid("requester", f"Requester: {requester['email']} is suspended.")
        if given["priority"] not in ("low", "normal", "high", "urgent"):
            return _invalid("priority", "Priority: is not valid")
        source = self.tickets.get(given.get("via_followup_source_id"))
        ticket = given | {"id": next(self._ids), "status": "new", "comments": [], "requester_id": ADMIN}
        ticket["follows"] = source["id"] if source and source["status"] == "closed" else None
        if requester:
            ticket["requester_id"] = user = next(self._ids)
            self.users[user] = {"id": user, "role": "end-user", **requester}
        self.tickets[ticket["id"]] = ticket
        self._comment(ticket, ticket.pop("comment"))
        return Answer(201, {"ticket": _shown(ticket)}, {"x-idempotency-lookup": "miss"})

    def _update(self, ticket, given):
        if ticket["status"] == "closed":
            return _invalid("status", "Status: closed prevents ticket update")
        if given.get("safe_update") and given["updated_stamp"] != ticket["updated_at"]:
            return Answer(409, {"error": "UpdateConflict"})
        if given.get("status") == "solved" and self.needs_a_field_to_solve:
            return _invalid("base", "Product: is required when solving a ticket")
        assert given.get("status") in (None, "open", "pending", "hold", "solved")
        ticket.update({name: given[name] for name in ("status", "priority") if name in given})
        self._comment(ticket, given["comment"])
        return Answer(200, {"ticket": _shown(ticket)})

    def _comment(self, ticket, comment):
        markup = comment["html_body"]
        assert len(markup.encode()) <= 65_536, "Zendesk would cut this comment short."
        text = html.unescape(re.sub(r"<[^>]+>", "\n", markup))
        self.write(ticket, text, by=ADMIN, public=comment.get("public", True))
        ticket["comments"][-1]["html_body"] = markup

    def _comments(self, ticket, query):
        start = int(query.get("page[after]", 0))
        end = start + min(int(query["page[size]"]), 100, self.page_size)
        page = ticket["comments"][start:end]
        body = {
            "comments": page,
            "meta": {"has_more": end < len(ticket["comments"]), "after_cursor": str(end)},
        }
        if query.get("include") == "users":
            body["users"] = [self.users[key] for key in {comment["author_id"] for comment in page}]
        return Answer(200, body)

    def _export(self, query):
        """It leaves out the last minute, and gives no cursor with an empty page."""
        if "cursor" in query:
            after = tuple(map(float, query["cursor"].split("|")))
        elif (after := (int(query["start_time"]), 0))[0] > self._now - 60:
            return Answer(422, {"error": "StartTimeTooRecent"})
        found = [each for each in self.tickets.values() if after < each["changed"] <= (self._now - 60, 1e9)]
        page = sorted(found, key=lambda each: each["changed"])[: self.page_size]
        cursor = "|".join(map(repr, page[-1]["changed"])) if page else None
        body = {"tickets": list(map(_shown, page)), "after_cursor": cursor}
        return Answer(200, body | {"end_of_stream": len(page) == len(found)})


def _shown(ticket):
    return {name: ticket[name] for name in ("id", "status", "updated_at", "external_id")}
