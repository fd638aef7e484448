"""A lexicon's rejections reorder the mined pairs at the next run."""

from tests.mining.mining import candidates, mine
from tests.termbase.building import pair
from tests.termbase.deciding import reject


def test_the_next_run_lowers_the_terms_that_are_like_a_rejected_one(sample_corpus, reviewer):
    def termhoods():
        return dict(candidates(sample_corpus, rank=1).values_list("source", "termhood"))

    mine(sample_corpus)
    before = termhoods()
    reject(sample_corpus.lexicon, pair("当該種トランジスタ", "该种晶体管"), reason="Not a term", actor=reviewer)
    mine(sample_corpus)
    after = termhoods()
    changed = {source for source in before if after[source] != before[source]}
    assert after["薄膜トランジスタ"] < before["薄膜トランジスタ"]
    assert all(source.endswith("トランジスタ") for source in changed)
    assert sample_corpus.runs.latest("pk").terms_scored == len(changed)
