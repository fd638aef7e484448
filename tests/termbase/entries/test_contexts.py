import pytest

from lexicon.corpora.lookup import change_corpus
from lexicon.operations.withdrawal import start_deletion, start_withdrawal
from lexicon.termbase.entries.contexts import Context, with_origins
from lexicon.termbase.entries.curation import copy_entries
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.entries.unpublished import publishable, without_unpublished
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import finish, ingest, table
from tests.operations.purge.searching import cited, citing
from tests.termbase.building import add


def leaving(lexicon):
    entries = without_unpublished(lexicon, read_entries(lexicon))
    return [context.text for entry in entries for term in entry.terms for context in term.contexts]


def remove(document, how):
    corpus = document.corpus
    if how == "withdraw":
        finish(start_withdrawal(corpus, [document], actor=None))
    else:
        finish(start_deletion(corpus, actor=None))


@pytest.fixture
def beta(outsider):
    return outsider.memberships.get().lexicon


@pytest.mark.parametrize("how", ["withdraw", "delete"])
def test_removing_a_document_changes_nothing_about_what_may_leave(lexicon, beta, how):
    known = add_pairs(make_corpus(lexicon), [], number="JP2020000002A")
    draft = add_pairs(make_corpus(lexicon, "drafts"), [], number="JP2016900101A")
    public = Context("mined", known.number, origin=known.pk), ("typed", known.number), ("unnumbered", "")
    secret = (
        Context("mined secret", "", origin=draft.pk),
        ("typed secret", "特開2016-900101"),
        ("too", "jp 2016900101 a"),
    )
    [stored] = add(lexicon, citing(*public, *secret))
    copy_entries(lexicon, [stored.id], beta, actor=None)
    assert len(cited(beta)) == 6

    change_corpus(draft.corpus, name="drafts", unpublished=True)
    for document in (known, draft):
        remove(document, how)

    assert leaving(lexicon) == leaving(beta) == cited(beta) == ["mined", "typed", "unnumbered"]
    assert len(cited(lexicon)) == 6
    assert publishable([known.pk, draft.pk, 10**9]) == {known.pk}


def test_unpublished_contexts_are_not_copied(lexicon, beta):
    draft = add_pairs(make_corpus(lexicon, unpublished=True), [], number="case-7_ja.docx", kind="text")
    [stored] = add(lexicon, citing(Context("mined", draft.number, origin=draft.pk), ("typed", "Case 7"), ("x", "JP1")))
    copy_entries(lexicon, [stored.id], beta, actor=None)
    change_corpus(draft.corpus, name="filed", unpublished=False)
    assert (leaving(lexicon), cited(beta)) == (["mined", "typed", "x"], ["x"])


def test_a_name_hides_nothing_of_another_document_or_another_client(lexicon, beta):
    add_pairs(make_corpus(lexicon, "drafts", unpublished=True), [], number="memory.tmx")
    known = add_pairs(make_corpus(lexicon), [], number="memory.tmx")
    add(lexicon, citing(Context("mined", "memory.tmx", origin=known.pk)))
    add(beta, citing(("theirs", "memory.tmx")))
    assert (leaving(lexicon), leaving(beta)) == (["mined"], ["theirs"])


def test_a_document_of_a_deleted_corpus_is_published_by_ingesting_it_again(lexicon):
    drafts, file = make_corpus(lexicon, "drafts", unpublished=True), table("draft.tsv", ("軸", "轴"))
    ingest(drafts, file)
    add(lexicon, citing(Context("mined", "draft.tsv", origin=drafts.documents.get().pk)))
    finish(start_deletion(drafts, actor=None))
    assert leaving(lexicon) == []
    ingest(make_corpus(lexicon), file)
    assert leaving(lexicon) == ["mined"]


def test_an_edited_context_keeps_its_origin_and_one_typed_over_does_not():
    mined = Context("前記基板を新規な溶剤で洗浄する。", "JP1", origin=7)
    shortened, renumbered, other = ("基板を洗浄する。", "JP1"), (mined.text[2:], "our draft"), ("軸受を備える。", "JP2")
    assert [mined.edited(*typed).origin for typed in (shortened, renumbered, other)] == [7, 7, None]
    returned = with_origins([Context(*renumbered), Context(*other)], [mined])
    assert [(one.text, one.origin) for one in returned] == [(renumbered[0], 7), (other[0], None)]
