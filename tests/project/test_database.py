from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import Group
from django.db import IntegrityError, connections

from lexicon.database import bulk_insert, exclusive, joined_ids, snapshot
from lexicon.jobs.models import Job


def elsewhere(function):
    """Call it on another connection."""

    def call():
        try:
            return function()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


@pytest.mark.django_db
def test_joined_ids_are_those_of_the_rows_asked_for():
    first, _, last = (Group.objects.create(name=name) for name in ("100% a", "b", "100% c"))
    assert set(joined_ids(Group.objects.filter(name__startswith="100%")).split(",")) == {str(first.pk), str(last.pk)}
    assert joined_ids(Group.objects.filter(name="d")) == ""


def test_bulk_insert_keeps_awkward_values_and_fills_in_defaults(lexicon):
    title, moment = "\\N\t基板\r\n'%s\"", datetime(2026, 1, 2, 3, 4, 5, 678901, UTC)
    rows = iter([(lexicon.pk, title, {"a": [title]}, moment), (lexicon.pk, "", "text", None)])
    bulk_insert(Job, ["lexicon", "title", "report", "started"], rows)
    assert list(Job.objects.order_by("pk").values_list("title", "report", "started", "state")) == [
        (title, {"a": [title]}, moment, "queued"),
        ("", "text", None, "queued"),
    ]


@pytest.mark.django_db
def test_bulk_insert_stores_all_or_nothing():
    with pytest.raises(IntegrityError):
        bulk_insert(Group, ["name"], [["a"], ["b"], ["a"]])
    assert not Group.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_lock_has_one_holder_until_it_is_left():
    def can_take(name):
        with exclusive(name) as had:
            return had

    with exclusive("a") as had:
        assert (had, elsewhere(lambda: can_take("a")), elsewhere(lambda: can_take("b"))) == (True, False, True)
    assert elsewhere(lambda: can_take("a"))


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_neither_blocks_a_writer_nor_sees_it():
    with snapshot():
        assert Group.objects.count() == 0
        elsewhere(lambda: Group.objects.create(name="later"))
        assert Group.objects.count() == 0
    assert Group.objects.count() == 1
