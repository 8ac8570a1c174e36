"""Schemathesis sends each route of the API what its schema allows, and what it does not."""

from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from visitors import Visitor

UNLIMITED = "[web]\nconversation_requests = 100000\naddress_requests = 100000"
QUICKLY = settings(
    max_examples=4,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def statuses_of(operation, mode, client, known):
    statuses = []

    @QUICKLY
    @given(operation.as_strategy(mode))
    def send(case):
        case.path_parameters.update(known)
        response = case.call(
            headers={"Authorization": client.headers["Authorization"]}, proxies={"all": None}
        )
        assert response.status_code < 500, case.as_curl_command()
        if response.status_code >= 400:
            assert set(response.json()["error"]) == {"code", "message"}
        statuses.append(response.status_code)

    with suppress(Unsatisfiable):  # A route that takes nothing cannot be sent anything wrong.
        send()
    return statuses


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize("template", ["shop", "restaurant"])
def test_no_request_gets_a_500(site, template, mode):
    served = site(template, more=UNLIMITED)
    key, statuses = served.with_key(), []
    for found in schemathesis.openapi.from_url(f"{served.url}/openapi.json").get_all_operations():
        operation = found.ok()
        # A stream never ends, and the rest of the routes are the same on both desks.
        if operation.path.endswith("/events") or ("/kitchen" in operation.path) != (template == "restaurant"):
            continue
        if operation.path.startswith("/api/v1/conversations/"):
            visitor = Visitor(served)
            statuses += statuses_of(operation, mode, visitor.http, {"id": visitor.id})
        else:
            statuses += statuses_of(operation, mode, key, {})
    assert {400, 200} <= set(statuses) if mode.is_positive else 400 in statuses
