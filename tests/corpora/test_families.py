import pytest

from lexicon.corpora.ingestion import admission
from lexicon.corpora.lookup import document_numbered
from lexicon.corpora.models import Alignment, SentencePair
from lexicon.corpora.pairs import counted_pairs
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.inbox.ingestion import start_linking, start_unlinking
from lexicon.operations.withdrawal import start_withdrawal
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import (
    CN,
    CN_GRANT,
    JP,
    OTHER_CN,
    OTHER_JP,
    counted,
    families,
    finish,
    ingest,
    publication,
    text_file,
)

NO_PRIORITY = ("2015-950101", "2015-111111")
SENTENCE = ("チャネル領域の長さは、例えば４μｍである。", "沟道区域的长度例如为4μm。")


def numbered(corpus, *numbers):
    return [document_numbered(corpus, number) for number in numbers]


def test_a_first_filing_is_grouped_with_the_members_that_cite_its_application(corpus):
    report = ingest(corpus, JP, CN, OTHER_JP, OTHER_CN)
    assert families(corpus) == [[CN, JP], [OTHER_CN, OTHER_JP]]
    assert SENTENCE in counted(corpus)
    assert (report["documents"], report["families"], report["pairs"]) == (4, 2, len(counted(corpus)))


def test_merged_sentences_are_one_pair_and_an_unmatched_one_is_in_none(corpus):
    ingest(corpus, JP, CN)
    pairs = {target: source for source, target in counted(corpus)}
    assert pairs["栅极绝缘膜13覆盖整个栅极电极12，是通过等离子体CVD法形成的氧化硅膜。"].count("。") == 2
    [(_, source, target)] = corpus.alignments.get(kind="description").unmatched
    assert (source[:6], target) == ("なお、各図に", "")


def test_lists_of_reference_signs_are_paired_by_sign_and_not_again_as_sentences(corpus):
    ingest(corpus, JP, publication(CN, ("11：基板；12：栅极电极", "12：栅极电极；11：基板")))
    signs = counted_pairs(corpus).filter(alignment__kind=Alignment.Kind.SIGNS)
    assert ("12", "ゲート電極", "栅极电极") in signs.values_list("label", "source", "target")
    assert not [target for _, target in counted(corpus) if "11：" in target]


def test_a_member_that_arrives_later_joins_its_family_and_is_aligned_then(corpus):
    assert ingest(corpus, CN)["pairs"] == 0
    family = corpus.families.get()
    ingest(corpus, JP)
    assert corpus.families.get() == family
    assert corpus.families.get().name == JP
    assert SENTENCE in counted(corpus)


def test_a_member_with_bibliographic_data_only_lacks_text_and_is_mined_once_the_text_arrives(corpus):
    stub, full = publication("CN199000104A"), publication("CN199000104A", batch="second-batch")
    report = ingest(corpus, "JP2022900104A", stub)
    assert report["notes"] == ["CN199000104A has bibliographic data only"]
    assert (document_numbered(corpus, "CN199000104A").has_text, counted(corpus)) == (False, [])
    ingest(corpus, full, mine=True)
    assert families(corpus) == [["CN199000104A", "JP2022900104A"]]
    assert ("遮光膜", "遮光膜") in counted(corpus)
    assert corpus.runs.get().pairs_added == len(counted(corpus))
    assert ingest(corpus, stub)["already_present"] == 1
    assert document_numbered(corpus, "CN199000104A").has_text


def test_a_grant_counts_no_sentence_of_its_application_again_even_when_it_is_reworded(corpus):
    ingest(corpus, JP, CN)
    before = list(counted_pairs(corpus).values_list("pk", "source"))
    ingest(corpus, publication(CN_GRANT, ("长度例如为4μm", "长度比如是4μm")))
    after = list(counted_pairs(corpus).values_list("pk", "source"))
    assert after[: len(before)] == before
    assert len({source for _, source in after}) == len(after) <= len(before) + 1


def test_a_pair_leaves_the_counts_with_the_last_member_that_has_it(corpus):
    ingest(corpus, JP, CN, CN_GRANT)
    finish(start_withdrawal(corpus, numbered(corpus, CN), actor=None))
    assert counted(corpus).count(SENTENCE) == 1
    finish(start_withdrawal(corpus, numbered(corpus, CN_GRANT), actor=None))
    assert (counted(corpus), families(corpus)) == ([], [[JP]])


def test_a_member_that_is_no_translation_gives_no_pairs(corpus):
    report = ingest(corpus, JP, publication(OTHER_CN, ("2015-950301", "2015-950101")))
    assert families(corpus) == [[OTHER_CN, JP]]
    assert not corpus.pairs.exists()
    assert "not translations of each other" in report["notes"][0]


def test_only_good_pairs_count(corpus, monkeypatch):
    monkeypatch.setattr("extraction.sentence_alignment.Bead.is_good", property(lambda bead: bead.source.start != 1))
    report = ingest(corpus, JP, CN)
    doubtful = corpus.pairs.filter(standing=SentencePair.Standing.DOUBTFUL)
    assert report["doubtful_pairs"] == doubtful.count() == 3
    assert not doubtful.filter(pk__in=counted_pairs(corpus))


@pytest.mark.parametrize("table_first", [True, False])
def test_a_family_table_joins_members_whether_it_comes_before_or_after_them(corpus, table_first):
    listing = text_file("families.csv", "Publication number;Family number\nJP 2016-900101 A;77\nCN199000101A;77\n")
    batches = [[listing], [JP, publication(CN, NO_PRIORITY)]]
    for batch in batches if table_first else batches[::-1]:
        ingest(corpus, *batch)
    assert families(corpus) == [[CN, JP]]
    assert SENTENCE in counted(corpus)


def test_a_curator_links_documents_and_they_are_aligned(corpus, curator):
    ingest(corpus, JP, publication(CN, NO_PRIORITY))
    assert families(corpus) == [[CN], [JP]]
    finish(start_linking(*numbered(corpus, JP, CN), actor=curator))
    assert families(corpus) == [[CN, JP]]
    assert SENTENCE in counted(corpus)


def test_an_unlinked_document_loses_its_pairs_and_stays_out_until_it_is_linked_by_hand(corpus, curator):
    ingest(corpus, JP, CN)
    finish(start_unlinking(document_numbered(corpus, CN), actor=curator))
    assert counted(corpus) == []
    ingest(corpus, CN, CN_GRANT)
    assert families(corpus) == [[CN], [CN_GRANT, JP]]
    finish(start_linking(*numbered(corpus, JP, CN), actor=curator))
    assert families(corpus) == [[CN, CN_GRANT, JP]]
    assert counted(corpus).count(SENTENCE) == 1


def test_a_family_falls_apart_when_the_member_that_joined_it_is_withdrawn(corpus):
    second = "<priority-claim><country>JP</country><doc-number>2015-950301</doc-number><date>20150322</date>"
    bridge = publication(CN_GRANT, ("</priority-claims>", f"{second}</priority-claim></priority-claims>"))
    ingest(corpus, JP, CN, OTHER_JP, OTHER_CN)
    before = families(corpus), list(counted_pairs(corpus).values_list("pk", flat=True))
    ingest(corpus, bridge)
    assert len(families(corpus)) == 1
    finish(start_withdrawal(corpus, numbered(corpus, CN_GRANT), actor=None))
    assert (families(corpus), list(counted_pairs(corpus).values_list("pk", flat=True))) == before


def test_the_result_does_not_depend_on_the_order_in_which_files_are_read(corpus, lexicon, monkeypatch):
    numbers = [JP, CN, CN_GRANT, OTHER_JP, OTHER_CN]
    other = make_corpus(lexicon, "other")
    ingest(corpus, *numbers)
    monkeypatch.setattr(admission, "_DOCUMENTS_PER_STEP", 2)
    ingest(other, *numbers[::-1], JP)
    columns = "source", "target", "score", "alignment__target_document__number"
    assert list(counted_pairs(corpus).values_list(*columns)) == list(counted_pairs(other).values_list(*columns))


def test_a_later_batch_is_aligned_with_the_words_that_the_corpus_has_learned(corpus, monkeypatch):
    import extraction.sentence_alignment as aligner

    given, align = [], aligner.align_documents
    monkeypatch.setattr(aligner, "align_documents", lambda pairs, known: given.append(known) or align(pairs, known))
    ingest(corpus, JP, CN)
    learned = aligner.learn_translations(counted(corpus)[::-1])
    ingest(corpus, OTHER_JP, OTHER_CN)
    assert given[0] is None
    assert given[1].to_bytes() == learned.to_bytes()


def test_a_firms_own_translation_may_arrive_after_its_source(corpus, lexicon):
    patents = make_corpus(lexicon, "patents-as-xml")
    ingest(patents, JP, CN)
    ja, zh = (one.sections.get(kind="description").text for one in numbered(patents, JP, CN))
    ingest(corpus, text_file("case-7_ja.txt", ja))
    ingest(corpus, text_file("case-7_zh.txt", zh))
    assert families(corpus) == [["case-7_ja.txt", "case-7_zh.txt"]]
    assert SENTENCE in counted(corpus)


def test_a_number_is_found_however_it_is_spelt_and_an_ambiguous_one_is_refused(corpus):
    ingest(corpus, JP, CN, CN_GRANT)
    assert [one.number for one in numbered(corpus, "特開2016-900101", "cn 199000101 b")] == [JP, CN_GRANT]
    with pytest.raises(UserError, match=f"could be any of {CN}.*{CN_GRANT}"):
        document_numbered(corpus, "CN199000101")


def test_the_claim_sets_of_an_ep_grant_are_a_family_by_themselves(lexicon, shared):
    corpus = make_corpus(lexicon, source="en", target="fr")
    ingest(corpus, *find_inputs(sorted((shared / "data/patents/ep-xml/grants").glob("EP3530531B1*"))))
    assert families(corpus) == [["EP3530531B1"]]
    claims = corpus.documents.get().sections.get(kind="claims", language="en").text.split("\n")
    places = counted_pairs(corpus).filter(alignment__kind="claims").values_list("place", flat=True)
    assert sorted(set(places)) == list(range(1, len(claims) + 1))
