import pytest

from tests.corpora.building import make_corpus


@pytest.fixture(autouse=True)
def _no_settling(settings):
    settings.INBOX_SETTLE_SECONDS = -1


@pytest.fixture
def corpus(lexicon):
    return make_corpus(lexicon)


@pytest.fixture
def beta(outsider):
    return outsider.memberships.get().lexicon
