import pytest

from tests.corpora.building import make_corpus


@pytest.fixture
def corpus(lexicon):
    return make_corpus(lexicon)
