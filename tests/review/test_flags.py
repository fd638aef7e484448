import pytest

from lexicon.errors import UserError
from lexicon.mining.models import Run
from lexicon.review.flags import dismiss_flag, open_flags, raise_flags
from lexicon.review.models import Flag
from lexicon.termbase.entries import curation
from lexicon.termbase.history.undo import undo
from tests.review.building import found, publish_run, words
from tests.termbase import deciding
from tests.termbase.building import add, contents, entry, pair


@pytest.fixture
def approved(lexicon):
    return add(lexicon, entry("セパレータ", "隔板"))[0]


def _mine(corpus, approved, rival, score=0.9, **run_fields):
    pairs = [found("セパレータ", "隔板", approved), *([found("セパレータ", "隔膜", rival, score)] if rival else [])]
    same = Run.objects.filter(pk=publish_run(corpus, *pairs).pk)
    same.update(**run_fields)
    return raise_flags(same.get())


def _flags(lexicon):
    return [(flag.kind, flag.target, flag.rival_count, flag.approved_count) for flag in open_flags(lexicon)]


def test_a_rival_that_takes_the_lead_flags_the_entry_and_leaves_it_as_it_is(lexicon, corpus, approved):
    assert [_mine(corpus, 10, 3), _mine(corpus, 11, 20)] == [0, 1]
    assert _flags(lexicon) == [("overtaken", "隔膜", 20, 11)]
    assert Flag.objects.get().concept_id == approved.id and contents(lexicon) == [["セパレータ", "隔板"]]


def test_new_patents_are_heard_though_the_old_ones_outnumber_them(lexicon, corpus, approved):
    _mine(corpus, 100, 2)
    _mine(corpus, 101, 10)
    assert _flags(lexicon) == [("turning", "隔膜", 8, 1)]


@pytest.mark.parametrize(("approved_count", "rival", "score"), [(20, 12, 0.9), (10, 3, 0.9), (10, 30, 0.2)])
def test_an_even_split_a_stray_sentence_or_a_doubtful_rival_raises_none(corpus, approved, approved_count, rival, score):
    _mine(corpus, 10, 2)
    assert _mine(corpus, approved_count, rival, score) == 0


def test_a_rival_that_is_rejected_allowed_elsewhere_or_against_a_proposal_raises_none(lexicon, corpus, reviewer):
    add(lexicon, entry("電極", "电极"), entry("基板", "衬底"), entry("基板", "基板"))
    add(lexicon, entry("軸受", "轴承").with_state("proposed"))
    deciding.reject(lexicon, pair("電極", "电"), actor=reviewer)
    assert raise_flags(publish_run(corpus, ("電極", "电"), ("基板", "基板"), ("軸受", "轴瓦"))) == 0


def test_a_forbidden_term_that_the_patents_prefer_is_flagged(lexicon, corpus):
    add(lexicon, entry("セパレータ", "隔板", ("隔膜", "forbidden")))
    assert _mine(corpus, 1, 9) == 1


def test_raising_flags_twice_raises_each_once(lexicon, corpus, approved):
    run = publish_run(corpus, ("セパレータ", "隔膜"))
    assert [raise_flags(run), raise_flags(run), len(_flags(lexicon))] == [1, 0, 1]


def test_a_dismissed_flag_returns_only_when_the_evidence_has_doubled(lexicon, corpus, approved, curator):
    _mine(corpus, 2, 10)
    dismiss_flag(Flag.objects.get(), actor=curator, note="The client insists.")
    assert (_mine(corpus, 2, 19), _flags(lexicon)) == (0, [])
    assert (_mine(corpus, 2, 20), len(_flags(lexicon))) == (1, 1)


def test_a_flag_ends_when_the_rival_is_admitted(lexicon, corpus, approved, reviewer):
    _mine(corpus, 2, 10)
    deciding.accept(lexicon, pair("セパレータ", "隔膜"), actor=reviewer, relation="synonym")
    assert _flags(lexicon) == []


def test_a_flag_goes_with_the_documents_behind_it(corpus, approved):
    _mine(corpus, 2, 10)
    _mine(corpus, 2, 0)
    assert not Flag.objects.all()


def test_a_curator_reads_and_dismisses_a_flag(corpus, approved, client, curator):
    _mine(corpus, 2, 10)
    client.force_login(curator)
    assert "セパレータ 隔板 隔膜 10 against 2" in words(client.get("/l/acme/flags/"))
    assert "10 sentences against 2" in words(client.get(f"/l/acme/entries/{approved.id}/evidence/"))
    page = client.post(f"/l/acme/flags/{Flag.objects.get().pk}/dismiss/", {"note": "The client insists."}, follow=True)
    assert "No approved entry is in question" in words(page)
    assert "The client insists." in words(client.get("/l/acme/flags/?dismissed=1"))


@pytest.mark.parametrize("under_the_other", [{"rival": 10, "score": 0.2}, {"rival": 0}], ids=["doubted", "left out"])
def test_a_flag_and_a_dismissal_return_with_their_validator(lexicon, corpus, approved, curator, under_the_other):
    def switch_and_back():
        _mine(corpus, 2, **under_the_other, validator_digest="other", rescores_all=True)
        assert _flags(lexicon) == []
        _mine(corpus, 2, 10, rescores_all=True)

    _mine(corpus, 2, 10)
    switch_and_back()
    assert _flags(lexicon) == [("overtaken", "隔膜", 10, 2)]
    dismiss_flag(Flag.objects.get(), actor=curator, note="The client insists.")
    switch_and_back()
    assert (_flags(lexicon), Flag.objects.get().note) == ([], "The client insists.")


def test_a_switch_opens_the_flag_of_a_leading_rival_but_invents_no_new_documents(lexicon, corpus, approved):
    _mine(corpus, 100, 0)
    assert _mine(corpus, 100, 10, validator_digest="second", rescores_all=True) == 0
    assert _mine(corpus, 100, 200, score=0.2, validator_digest="second") == 0
    _mine(corpus, 100, 200, validator_digest="third", rescores_all=True)
    assert _flags(lexicon) == [("overtaken", "隔膜", 200, 100)]


def test_a_withdrawal_under_another_validator_leaves_no_trace_of_the_rival(corpus, approved):
    _mine(corpus, 2, 10)
    _mine(corpus, 2, 0, validator_digest="other", pairs_removed=10)
    assert not Flag.objects.all()


@pytest.mark.parametrize(("held", "less"), [(5, ("overtaken", "隔膜", 8, 5)), (50, ("turning", "隔膜", 7, 0))])
def test_a_flags_counts_follow_withdrawals_until_the_lead_is_gone(lexicon, corpus, approved, held, less):
    for rival in 1, 10, 8:
        _mine(corpus, held, rival)
    assert _flags(lexicon) == [less]
    _mine(corpus, held, 3)
    assert _flags(lexicon) == []


def test_rejecting_the_rival_for_every_field_ends_a_flag_until_that_is_undone(lexicon, corpus, approved, reviewer):
    _mine(corpus, 2, 10)
    rejection = deciding.reject(lexicon, pair("セパレータ", "隔膜"), actor=reviewer)
    assert _flags(lexicon) == []
    undo(lexicon, rejection, actor=reviewer)
    deciding.reject(lexicon, pair("セパレータ", "隔膜"), actor=reviewer, field="Fuel cells")
    assert len(_flags(lexicon)) == 1


def test_a_flag_follows_its_term_to_another_entry(lexicon, corpus, approved, client, curator):
    _mine(corpus, 2, 10)
    curation.remove_entries(lexicon, [approved], actor=None)
    [again] = add(lexicon, entry("セパレーター", "分隔件"))
    client.force_login(curator)
    assert "セパレータ 分隔件 隔膜" in words(client.get("/l/acme/flags/"))
    assert "10 sentences against 2" in words(client.get(f"/l/acme/entries/{again.id}/evidence/"))


def test_the_second_to_dismiss_a_flag_is_told_and_the_first_note_comes_back_with_it(corpus, approved, client, curator):
    _mine(corpus, 2, 10)
    dismiss_flag(Flag.objects.get(), actor=curator, note="The client insists.")
    with pytest.raises(UserError, match="curator has already dismissed"):
        dismiss_flag(Flag.objects.get(), actor=None, note="Mine")
    _mine(corpus, 2, 20)
    client.force_login(curator)
    assert "curator kept it before: The client insists." in words(client.get("/l/acme/flags/"))
