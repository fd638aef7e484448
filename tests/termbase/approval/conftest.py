import pytest

from lexicon.termbase.administration.settings import change_settings


@pytest.fixture
def switch_on(lexicon, curator, reviewer):
    return lambda: change_settings(lexicon, {"second_approval": True}, actor=curator)
