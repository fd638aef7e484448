from datetime import timedelta

from django.db.models import F

from lexicon.termbase.entries import curation
from tests.corpora.building import make_corpus
from tests.review.building import found, publish_run
from tests.termbase import deciding
from tests.termbase.building import add, entry, pair


def test_the_dashboard_counts_its_own_lexicon_alone(lexicon, viewer, outsider, client):
    for one in lexicon, outsider.memberships.get().lexicon:
        pairs = ("電極", "电极"), ("部分", "部分"), found("軸受", "轴承", 1), found("端子", "端子", 30)
        publish_run(make_corpus(one), *pairs, found("記載", "述", score=0.1))
        deciding.accept(one, pair("電極", "电极", score=1.0), actor=None)
        deciding.reject(one, pair("部分", "部分", score=0.85), actor=None)
        deciding.reject(one, pair("記載", "述", score=0.1), actor=None)
    client.force_login(viewer)
    page = client.get("/l/acme/").context
    assert (page["entries"], page["decisions"], len(page["changes"])) == (1, 3, 3)
    assert page["acceptance"].labels == ["0.0–0.2 (1)", "0.8–1.0 (2)"]
    assert page["acceptance"].series["Accepted"] == [0, 0.5]
    assert page["progress"].series == {"Validated": [4], "Approved": [1]}
    assert (page["waiting"], page["backlog"].series) == (2, {"Validated": [1, 0, 0, 1]})


def test_growth_is_by_day_once_there_are_a_few_days(lexicon, viewer, client):
    def next_day():
        lexicon.changesets.update(published_at=F("published_at") - timedelta(days=1))

    first, _ = add(lexicon, entry("電極", "电极"), entry("基板", "衬底"))
    add(lexicon, entry("軸受", "轴承"))
    next_day()
    curation.remove_entries(lexicon, [first], actor=None)
    next_day()
    add(lexicon, entry("端子", "端子"), entry("歯車", "齿轮"))
    client.force_login(viewer)
    assert client.get("/l/acme/").context["growth"].series == {"Entries": [3, 2, 4]}
