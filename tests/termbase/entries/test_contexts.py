from dataclasses import replace

import pytest
from django.apps import apps

from lexicon.errors import UserError
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import copy_entries, edit_entry
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.history.undo import undo
from lexicon.termbase.purging import purge_citations
from tests.corpora.building import add_pairs, make_corpus
from tests.termbase.building import add, last_change, pair
from tests.termbase.deciding import reject

SECRET = "秘密の基板を新規な溶剤で洗浄する。"


def citing(*contexts, **fields):
    return Entry((EntryTerm("ja", "基板", contexts=contexts),), **fields)


def cited(entries):
    return [context.text for entry in entries for term in entry.terms for context in term.contexts]


@pytest.fixture
def elsewhere(outsider):
    return outsider.memberships.get().lexicon


def test_contexts_of_an_unpublished_corpus_stay_out_of_exports_and_copies(lexicon, elsewhere):
    public, secret = make_corpus(lexicon), make_corpus(lexicon, "drafts", unpublished=True)
    known, draft = add_pairs(public, [], number="JP1"), add_pairs(secret, [], number="JP2026000001A")
    contexts = [
        Context("mined", "JP1", origin=known.pk),
        Context("typed", "JP2"),
        Context("mined secret", "JP2026000001A", origin=draft.pk),
        Context("typed secret", "jp 2026-000001 A"),
    ]
    [stored] = add(lexicon, citing(*contexts))
    copy_entries(lexicon, [stored.id], elsewhere, actor=None)
    assert cited(without_unpublished(lexicon, [stored])) == cited(read_entries(elsewhere)) == ["mined", "typed"]
    secret.delete()
    assert "mined secret" not in cited(without_unpublished(lexicon, [stored]))


def test_marking_a_corpus_unpublished_hides_what_was_copied_before(lexicon, elsewhere):
    corpus = make_corpus(lexicon)
    [stored] = add(lexicon, citing(Context(SECRET, "JP1", corpus.pk)))
    copy_entries(lexicon, [stored.id], elsewhere, actor=None)
    corpus.unpublished = True
    corpus.save()
    assert (cited(read_entries(lexicon)), cited(read_entries(elsewhere))) == ([SECRET], [])


def test_a_purge_erases_the_text_from_all_history_and_all_lexicons_and_leaves_a_record(lexicon, elsewhere):
    corpus = make_corpus(lexicon)
    contexts = Context(SECRET, "JP1", corpus.pk), Context("秘密の抜粋", "jp-1"), Context("公知の基板", "JP2")
    [stored] = add(lexicon, citing(*contexts, definition=f"See {SECRET}", extras={"tbx": [{"example": SECRET}]}))
    copy_entries(lexicon, [stored.id], elsewhere, actor=None)
    edited = edit_entry(lexicon, replace(stored, note="later"), actor=None, reason=f"As in {SECRET}")
    reject(lexicon, pair("溶剤", "溶"), actor=None, reason=SECRET)

    purge_citations(lexicon, ["JP1"], [SECRET], corpus=corpus.pk, actor=None, reason="Filed by mistake")

    for model in apps.get_app_config("termbase").get_models():
        assert "秘密" not in str(list(model._default_manager.values()))
    assert cited(read_entries(lexicon, as_of=1)) == cited(read_entries(elsewhere)) == ["公知の基板"]
    record = last_change(lexicon)
    assert (record.kind, record.origin, record.reason) == ("purge", "JP1", "Filed by mistake")
    assert (last_change(elsewhere).kind, last_change(elsewhere).origin) == ("purge", "")
    with pytest.raises(UserError, match="cannot be undone"):
        undo(lexicon, record, actor=None)
    assert undo(lexicon, edited, actor=None).restored == 1
    assert next(read_entries(lexicon)).definition == "See [purged]"


def test_a_purge_leaves_another_clients_document_of_the_same_name(lexicon, elsewhere):
    add(elsewhere, citing(Context("theirs", "memory.tmx")))
    assert purge_citations(lexicon, ["memory.tmx"], actor=None) == 0
    assert cited(read_entries(elsewhere)) == ["theirs"]
