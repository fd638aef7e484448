import pytest
import requests
import schemathesis
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from lexicon.access.tokens import create_token
from lexicon.mining.models import Candidate, Run
from tests.corpora.building import add_pairs, make_corpus


@pytest.fixture(scope="session")
def openapi():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture(scope="session")
def schema(openapi):
    return schemathesis.openapi.from_dict(openapi)


@pytest.fixture
def api(schema):
    """`api(user)("POST", "entries/", {...})` calls a route of the lexicon, and holds the answer to the schema."""

    def as_user(user, read_only=False):
        client = APIClient()
        if user:
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {create_token(user, 'test', read_only=read_only)}")

        def call(method, route, data=None, status=None, format="json"):
            path = route if route.startswith(("/", "http")) else f"/api/v1/lexicons/acme/{route}"
            response = getattr(client, method.lower())(path, data, **{} if method == "GET" else {"format": format})
            assert status in (None, response.status_code), response.content.decode()
            if not response.streaming:
                sent = requests.Request(method, "http://testserver" + response.wsgi_request.path).prepare()
                headers = {name.lower(): [value] for name, value in response.headers.items()}
                answer = schemathesis.Response(response.status_code, headers, response.content, sent, 0, False)
                schema.find_operation_by_path(method, response.wsgi_request.path).validate_response(answer)
            return response

        return call

    return as_user


@pytest.fixture
def candidates(lexicon):
    """基板 with two rival translations, and 電極 with one."""
    corpus = make_corpus(lexicon)
    add_pairs(corpus, [("基板に電極を形成する。", "在衬底上形成电极。")])
    run = Run.objects.create(corpus=corpus, method="wide", published_at="2024-01-01T00:00Z")
    mined = [("基板", "衬底", 0.9), ("基板", "底板", 0.4), ("電極", "电极", 0.8)]
    return [
        Candidate.objects.create(
            **dict.fromkeys(["frequency", "source_frequency", "share", "termhood", "rank"], 1),
            **{"lexicon": lexicon, "corpus": corpus, "run": run, "first_run": run, "features": b""},
            **{"source_language": "ja", "source": source, "source_key": source, "term_hash": -ord(source[0])},
            **{"target_language": "zh", "target": target, "target_key": target, "pair_hash": ord(target[0])},
            **{"score": score, "usefulness": score, "validated": score > 0.5},
            examples=[[corpus.pairs.get().pk, 0, 2, 1, 3]],
        )
        for source, target, score in mined
    ]
