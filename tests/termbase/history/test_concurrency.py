from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection

from lexicon.batching import BATCH_SIZE
from lexicon.termbase.entries.curation import write_entries
from lexicon.termbase.entries.reading import entries_with_term, entry_revisions
from lexicon.termbase.models import Decision
from tests.termbase.building import entry, pair
from tests.termbase.deciding import AlreadyDecided, accept


@pytest.mark.django_db(transaction=True)
def test_twenty_reviewers_deciding_during_an_import_lose_nothing(lexicon):
    reviewers = [User.objects.create(username=f"reviewer{n}") for n in range(20)]
    start = Barrier(21)

    def review(user):
        accept(lexicon, pair(f"語{user.pk}", "词"), actor=user)
        accept(lexicon, pair("基板", f"衬底{user.pk}"), actor=user, relation="synonym")
        try:
            return accept(lexicon, pair("膜", "膜"), actor=user)
        except AlreadyDecided:
            return None

    def work(user):
        start.wait()
        try:
            return (
                review(user)
                if user
                else write_entries(lexicon, map(entry, map(str, range(2 * BATCH_SIZE))), actor=None)
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(21) as threads:
        *outcomes, _ = threads.map(work, [*reviewers, None])

    assert sum(map(bool, outcomes)) == 1
    assert Decision.objects.count() == 41
    assert [len(one.terms) for one in entries_with_term(lexicon, "基板", "ja")] == [21]
    assert entry_revisions(lexicon).count() == 22 + 2 * BATCH_SIZE
    assert sorted(lexicon.changesets.values_list("number", flat=True)) == list(range(1, 43))
