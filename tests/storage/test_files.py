"""What holds for a folder and for a bucket alike."""

import errno
import io
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.base import ContentFile

from lexicon import configuration
from lexicon.errors import UserError
from lexicon.storage import storage

LARGE = random.Random(0).randbytes(3 * 2**20)


def read(name):
    with storage.open(name) as file:
        return file.read()


def test_a_write_that_fails_leaves_no_file(either_storage):
    class Overflowing(ContentFile):
        def chunks(self):
            yield b"half"
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space"):
        storage.save("originals/a", Overflowing(b""))
    assert list(storage.names()) == []


def test_files_are_saved_replaced_listed_and_deleted_without_links(either_storage, monkeypatch):
    monkeypatch.delattr(os, "link")
    contents = {"a/empty": b"", "a/b/特許 1+2%.xml.gz": b"text", "ab/large": LARGE}
    for name, content in contents.items():
        storage.save(name, ContentFile(content[::-1]))
        assert read(name) == content[::-1]
        assert storage.save(name, ContentFile(content)) == name
    assert {name: read(name) for name in storage.names()} == contents
    assert storage.listdir("a") == (["b"], ["empty"])
    assert (set(storage.names("a")), list(storage.names(skipping=["a"]))) == (set(list(contents)[:2]), ["ab/large"])
    assert storage.size("ab/large") == len(LARGE)
    with pytest.raises(NotImplementedError):
        storage.url("ab/large")
    storage.delete_many([*contents, "never/there"])
    assert list(storage.names()) == []
    for call in (storage.open, storage.size, storage.get_modified_time):
        with pytest.raises(FileNotFoundError):
            call("ab/large")


def test_a_file_is_read_from_anywhere(either_storage):
    storage.save("large", ContentFile(LARGE))
    choose, plain = random.Random(1), io.BytesIO(LARGE)
    with storage.open("large") as file:
        for _ in range(40):
            place = choose.choice([(choose.randrange(len(LARGE) + 99), 0), (0, 1), (-choose.randrange(2**19), 2)])
            length = choose.choice([1, 70_000, 600_000, -1])
            assert (file.seek(*place), file.read(length)) == (plain.seek(*place), plain.read(length))


@pytest.mark.django_db
def test_files_deleted_during_a_backup_are_kept_for_it_and_no_longer(either_storage):
    contents = {"runs/before": b"1", "runs/during": LARGE, "runs/later": b"3", "runs/replaced": b"4"}
    for name, content in contents.items():
        storage.save(name, ContentFile(content))
    with storage.holding_deletions():
        storage.delete("runs/before")
        assert not storage.exists("runs/before")
        for _ in range(2):
            storage.delete("runs/replaced")
            storage.save("runs/replaced", ContentFile(b"new"))
        copied = {}
        for name, chunks in storage.every_file():
            copied[name] = next(chunks)
            if name == "runs/during":
                storage.delete_many(["runs/during", "runs/later"])
            copied[name] += b"".join(chunks)
    assert copied == contents
    assert list(storage.names()) == ["runs/replaced"]


@pytest.mark.django_db
def test_a_backup_whose_held_files_were_discarded_fails():
    with pytest.raises(UserError, match="Take it again"), storage.holding_deletions():
        storage._discard_held()


def test_commands_that_start_together_end_with_one_private_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(configuration.secret_key, [tmp_path] * 8))
    assert (len(secret), (tmp_path / "secret_key").stat().st_mode & 0o777) == (67, 0o600)
