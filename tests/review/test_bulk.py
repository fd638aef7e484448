import pytest

from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from tests.review.building import found, publish_run, queued, words
from tests.termbase import deciding
from tests.termbase.building import contents, last_change, pair

_URL = "/l/acme/queue/bulk/?min_score=0.8"


@pytest.fixture(autouse=True)
def _mined(corpus, client, reviewer):
    publish_run(corpus, ("電極", "电极"), ("基板", "衬底"), ("基板", "基板"), found("軸受", "轴", score=0.2))
    client.force_login(reviewer)


def _preview(client, **fields):
    """The page, and a function that confirms it."""
    form = {"limit": 1000, **fields}
    page = client.post(_URL, form)
    return page, lambda **changed: client.post(_URL, form | changed | {"confirm": page.context["seal"]}, follow=True)


def test_a_bulk_decision_is_previewed_then_made_as_one_change_that_can_be_undone(lexicon, client, reviewer):
    page, confirm = _preview(client, action="accepted")
    assert "2 pairs would be accepted" in words(page) and "1 would be left" in words(page)
    assert contents(lexicon) == []
    confirm()
    assert contents(lexicon) == [["電極", "电极"], ["基板", "衬底"]]
    undo(lexicon, last_change(lexicon), actor=reviewer)
    assert queued(lexicon, reviewer) == ["电极", "衬底", "基板", "轴"]


def test_nothing_is_done_to_pairs_that_were_not_in_the_preview(lexicon, client, curator):
    _, confirm = _preview(client, action="rejected", reason="Too general", limit=2)
    deciding.accept(lexicon, pair("電極", "电极"), actor=curator)
    assert "changed since the preview" in words(confirm())
    assert Decision.objects.count() == 1


def test_choices_changed_after_the_preview_need_a_new_one(client):
    _, confirm = _preview(client, action="accepted")
    assert "changed since the preview" in words(confirm(action="rejected", reason="Too general"))
    assert not Decision.objects.all()


def test_a_bulk_rejection_needs_a_reason(client):
    assert "needs a reason" in words(client.post(_URL, {"action": "rejected", "limit": 10}))


def test_terms_are_assigned_by_a_filter_and_given_back_by_a_curator(lexicon, client, reviewer, curator):
    member = reviewer.memberships.get()
    _, confirm = _preview(client, action="assign", member=member.pk)
    confirm()
    assert queued(lexicon, curator) == ["轴"]
    client.force_login(curator)
    client.post(f"/l/acme/decisions/assignments/{member.pk}/release/")
    assert len(queued(lexicon, curator)) == 4
