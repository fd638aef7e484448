"""No page offers what the role cannot do, shows a raw exception, or links a number to a list of another length."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from lexicon.access.models import Role
from lexicon.review.assignments import assign
from lexicon.termbase.entries.curation import edit_entry
from lexicon.termbase.entries.reading import get_entry
from lexicon.termbase.models import Decision
from lexicon.topics.models import Run as Clustering
from lexicon.topics.pipeline import start_clustering
from tests.review.building import candidate, found, publish_run
from tests.site.browsing import browse, is_page, route_of, text_of, tree_of
from tests.site.furnishing import client_of, furnish
from tests.site.routes import IN_A_LEXICON
from tests.termbase import deciding
from tests.termbase.building import pair

_RAW_EXCEPTION = re.compile(r"Traceback|[A-Z][a-zA-Z]+(Error|Exception)\b|DoesNotExist|object at 0x|\[Errno")


def _length_of_list(client, response):
    request = response.wsgi_request
    if route_of(request.path) == "review:queue":
        return int(client.get(f"{request.path}size/?{urlsplit(request.get_full_path()).query}").text.split()[0])
    return response.context["page"].paginator.count if "page" in response.context else None


@pytest.fixture(autouse=True)
def _furnished(settings, lexicon, reviewer, curator):
    """Some pages and buttons appear only where there is a second run, revision, document or verdict."""
    settings.REQUESTS_PER_MINUTE = 10_000
    ids = furnish(lexicon, "zircon", reviewer)
    corpus = lexicon.corpora.get()
    pairs = ("基板", "衬底"), ("基板", "基片"), ("軸受", "轴承"), ("歯車", "齿轮"), found("記載", "述", score=0.1)
    publish_run(corpus, *pairs, family=corpus.families.get())
    corpus.documents.latest("pk").copies.create(original=corpus.originals.get(), name="zircon.txt")
    assign(lexicon, [candidate("衬底")], curator.memberships.get())
    assign(lexicon, [candidate("轴承")], reviewer.memberships.get())
    earlier = Clustering.objects.create(corpus=corpus, finished=timezone.now(), pair_count=1)
    earlier.clusters.create(number=1)
    start_clustering(corpus, actor=None)
    edit_entry(lexicon, replace(get_entry(lexicon, ids["entry"]), note="Checked"), actor=curator)
    twin = Decision.objects.get()
    twin.pk, twin.verdict = None, "accepted"
    twin.save()
    deciding.accept(lexicon, pair("端子", "端子"), actor=reviewer)


@pytest.mark.one_database
@pytest.mark.parametrize("role", Role, ids=Role.names)
def test_every_link_and_button_that_a_role_is_shown_works(viewer, reviewer, curator, role):
    client = client_of(dict(zip(Role, (viewer, reviewer, curator), strict=True))[role])
    faults, reached, numbers = [], set(), 0
    for offer, response in browse(client):
        reached.add(route_of(offer.url))
        if response.status_code not in (200, 204):
            faults.append(f"{offer}: status {response.status_code} {getattr(response, 'exc_info', None) or ''}")
        elif is_page(response) and (raw := _RAW_EXCEPTION.search(text_of(tree_of(response)))):
            faults.append(f"{offer}: shows {raw[0]}")
        elif offer.number is not None:
            numbers += 1
            if (length := _length_of_list(client, response)) != offer.number:
                faults.append(f"{offer}: opens a list of {length}")
    allowed = {name for name, access in IN_A_LEXICON.items() if role >= (access.read or access.write)}
    # The preview of an import comes only after a file.
    faults += [f"Nothing leads to {name}" for name in allowed - reached - {"termbase:import_preview"}]
    assert not faults, "\n".join(faults)
    assert numbers >= 10
