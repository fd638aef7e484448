from lexicon.operations.withdrawal import start_withdrawal
from lexicon.questions.models import Post, Question
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import finish, purge
from tests.operations.purge.searching import places
from tests.questions.building import ask

DRAFT = "秘密の基板を新規な溶剤で洗浄してから、窒素雰囲気の中で一時間にわたって加熱する。"


def test_a_purge_erases_what_questions_took_from_the_document_and_no_more(lexicon, viewer):
    corpus = make_corpus(lexicon)
    add_pairs(corpus, [(DRAFT, "用新型溶剂清洗。")], number="JP1")
    add_pairs(corpus, [("公知の基板。", "衬底")], number="JP2")
    ask(lexicon, viewer, "新規な溶剤")
    ask(lexicon, viewer, "基板", quotation=DRAFT, text=f"See {DRAFT}", target="新型溶剂")
    ask(lexicon, viewer, "歯車", target="齿轮")  # In no document, and too short for fingerprints to say so.
    purge(lexicon, "JP1")
    assert sorted(Post.objects.values_list("question__source", "target")) == [("基板", ""), ("歯車", "齿轮")]
    assert places("秘密") == places("溶剤") == set()


def test_a_question_that_quotes_a_withdrawn_document_loses_its_term_too(lexicon, viewer):
    corpus = make_corpus(lexicon)
    finish(start_withdrawal(corpus, [add_pairs(corpus, [(DRAFT, "译文")], number="JP1")], actor=None))
    ask(lexicon, viewer, "新規な溶剤", quotation=DRAFT)
    purge(lexicon, "JP1")
    assert not Question.objects.exists()
