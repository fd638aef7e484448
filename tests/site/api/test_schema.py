"""schemathesis against every route. API_EXAMPLES sets how many requests each gets, valid and invalid alike."""

import os

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import CHECKS, load_all_checks

from lexicon.access.tokens import create_token
from lexicon.jobs.models import Job
from tests.termbase.building import add, entry

pytestmark = pytest.mark.one_database("postgresql")

EXAMPLES = int(os.environ.get("API_EXAMPLES", "5"))
CHECKED = ["not_a_server_error", "status_code_conformance", "content_type_conformance", "response_schema_conformance"]
TABLE = "ja,zh\n基板,底板\n電極,电极\n".encode()


def test_the_schema_is_valid_and_complete(db, tmp_path, client):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert client.get("/api/v1/schema/").json()["info"]["version"] == "1"


@pytest.fixture
def application():
    """Django would close the connection that holds the test's transaction."""
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(
    application, lexicon, curator, candidates, mode
):
    load_all_checks()
    (stored,) = add(lexicon, entry("膜", "膜"))
    job = Job.objects.create(lexicon=lexicon, kind="import", title="Import", state="failed")
    ids = {"entries": stored.id, "jobs": job.pk, "corpora": candidates[0].corpus_id}
    headers = {"Authorization": f"Bearer {create_token(curator, 'test', read_only=False)}"}
    statuses = set()

    def make_real(case):
        """Left to chance, nearly every request would stop at a 404 or at an unknown language."""
        real = {"lexicon": "acme", "number": 1, "address": candidates[0].address, "candidate": candidates[2].address}
        real |= {"source_language": "ja", "target_language": "zh", "language": "ja", "file": TABLE, "since": "0"}
        real |= {"id": next((pk for name, pk in ids.items() if name in case.path), 1), "as_of": "", "release": ""}
        terms = case.body.get("terms") if isinstance(case.body, dict) else None
        for part in (case.path_parameters, case.query, case.body, *(terms if isinstance(terms, list) else [])):
            if isinstance(part, dict):
                part.update({name: real[name] for name in part.keys() & real.keys()})

    for found in schemathesis.openapi.from_wsgi("/api/v1/schema/", application).get_all_operations():

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(found.ok().as_strategy(generation_mode=mode), st.sampled_from(["all", "all", "lexicon", "none"]))
        def probe(case, real):
            if real == "all":
                make_real(case)
            elif real == "lexicon" and case.path_parameters:
                case.path_parameters["lexicon"] = "acme"
            statuses.add(case.call_and_validate(headers=headers, checks=CHECKS.get_by_names(CHECKED)).status_code)

        probe()
    assert {200, 400, 404} <= statuses
