import pytest

from tests.corpora.building import add_pairs, make_corpus
from tests.mining.mining import SAMPLE_PAIRS


@pytest.fixture
def sample_corpus(lexicon):
    """The sample's sentence pairs, not yet mined."""
    corpus = make_corpus(lexicon, "sample")
    add_pairs(corpus, SAMPLE_PAIRS)
    return corpus
