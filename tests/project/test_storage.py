import errno

import pytest
from django.core.files.base import ContentFile

from lexicon.storage import Storage


def test_a_write_that_fails_leaves_no_file(settings):
    class Overflowing(ContentFile):
        def chunks(self):
            yield b"half"
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space"):
        Storage().save("originals/a", Overflowing(b""))
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_a_name_that_is_taken_is_not_overwritten():
    storage = Storage()
    names = [storage._save("a", ContentFile(content)) for content in (b"1", b"2")]
    assert [storage.open(name).read() for name in names] == [b"1", b"2"]


@pytest.mark.django_db
def test_a_file_deleted_during_a_backup_is_kept_for_it_and_no_longer(settings):
    storage = Storage()
    storage.save("runs/counts", ContentFile(b"old"))
    with storage.holding_deletions():
        storage.delete("runs/counts")
        assert not storage.exists("runs/counts")
        assert [(name, file.read()) for name, file in storage.every_file()] == [("runs/counts", b"old")]
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]
