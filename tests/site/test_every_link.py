"""No page offers what the role cannot do, shows a raw exception, or links a number to a list of another length."""

import re
from urllib.parse import urlsplit

import pytest

from lexicon.access.models import Role
from tests.site.browsing import browse, is_page, route_of, text_of, tree_of
from tests.site.furnishing import client_of, furnish_fully
from tests.site.routes import IN_A_LEXICON

_RAW_EXCEPTION = re.compile(r"Traceback|[A-Z][a-zA-Z]+(Error|Exception)\b|DoesNotExist|object at 0x|\[Errno")


def _length_of_list(client, response):
    request = response.wsgi_request
    if route_of(request.path) == "review:queue":
        return int(client.get(f"{request.path}size/?{urlsplit(request.get_full_path()).query}").text.split()[0])
    return response.context["page"].paginator.count if "page" in response.context else None


@pytest.fixture(autouse=True)
def _furnished(lexicon, reviewer, curator):
    furnish_fully(lexicon, reviewer, curator)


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
