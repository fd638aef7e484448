import pytest

from tests.corpora.building import make_corpus
from tests.mining.conftest import sample_corpus  # noqa: F401


@pytest.fixture
def corpus(lexicon):
    return make_corpus(lexicon)
