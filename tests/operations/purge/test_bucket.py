"""A bucket can keep what was deleted from it, and what was never finished."""

import uuid
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile

from lexicon.errors import UserError
from lexicon.operations.withdrawal import start_deletion, start_withdrawal
from lexicon.storage import storage
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import finish, ingest, purge
from tests.operations.purge.searching import as_bytes, drop, holds
from tests.operations.purge.test_files import DRAFT, KNOWN
from tests.storage.relay import refuse

pytestmark = pytest.mark.one_database


@pytest.fixture
def s3(object_store, use_storage, monkeypatch):
    """Calls the store, about a versioned bucket that is the storage."""
    name = uuid.uuid4().hex
    object_store.client.create_bucket(Bucket=name, ObjectLockEnabledForBucket=True)
    use_storage(object_store.url(name, "firm"))
    monkeypatch.setattr("lexicon.storage.bucket._IDLE", timedelta(0))
    return lambda operation, **arguments: getattr(object_store.client, operation)(Bucket=name, **arguments)


def versions_holding(s3, word):
    versions = [{"Key": one["Key"], "VersionId": one["VersionId"]} for one in s3("list_object_versions")["Versions"]]
    return [one for one in versions if holds(as_bytes(s3("get_object", **one)["Body"].read()), word)]


def half_uploaded(s3, key):
    upload = s3("create_multipart_upload", Key=key)["UploadId"]
    s3("upload_part", Key=key, UploadId=upload, PartNumber=1, Body=DRAFT.read())


def test_old_versions_and_unfinished_uploads_go_but_not_those_of_others(lexicon, corpus, beta, s3):
    ingest(corpus, DRAFT, KNOWN, mine=True)
    finish(start_withdrawal(corpus, [corpus.documents.get(number=DRAFT.name)], actor=None))
    theirs = make_corpus(beta)
    storage.delete(storage.save(f"originals/{theirs.pk}/old", ContentFile(DRAFT.read())))
    others = {f"firm/originals/{theirs.pk}/new", "firm-2/originals/1/new"}
    for key in (f"firm/originals/{corpus.pk}/new", *others):
        half_uploaded(s3, key)
    assert len(versions_holding(s3, "秘密")) >= 2

    assert purge(lexicon, "draft.tsv").finished

    assert [one["Key"] for one in versions_holding(s3, "秘密")] == [f"firm/originals/{theirs.pk}/old"]
    assert {one["Key"] for one in s3("list_multipart_uploads")["Uploads"]} == others
    assert [one for one in versions_holding(s3, "公知") if "/originals/" in one["Key"]]
    finish(start_deletion(corpus, actor=None))
    assert list(storage.names()) == []


def test_a_version_that_is_locked_and_an_upload_that_goes_on_are_named(lexicon, corpus, s3, monkeypatch):
    ingest(corpus, DRAFT)
    [version] = versions_holding(s3, "秘密")
    s3("put_object_legal_hold", **version, LegalHold={"Status": "ON"})
    half_uploaded(s3, f"firm/imports/{lexicon.pk}/busy")
    with monkeypatch.context() as patch, pytest.raises(UserError, match=r"Not purged.* Places in all: 2\.") as error:
        patch.setattr("lexicon.storage.bucket._IDLE", timedelta(hours=1))
        patch.setattr("lexicon.storage.bucket._PATIENCE", 0)
        purge(lexicon, "draft.tsv")
    assert version["Key"].removeprefix("firm/") in str(error.value) and "/busy" in str(error.value)
    s3("put_object_legal_hold", **version, LegalHold={"Status": "OFF"})
    assert purge(lexicon, "draft.tsv").finished
    assert "Versions" not in s3("list_object_versions") and "Uploads" not in s3("list_multipart_uploads")


def test_an_account_that_cannot_list_the_versions_cannot_finish_a_purge(lexicon, corpus, s3):
    ingest(corpus, DRAFT)
    refuse("ListObjectVersions", 403, "AccessDenied")
    with pytest.raises(UserError, match=r"Not purged.* Any old versions.*AccessDenied"):
        purge(lexicon, "draft.tsv")
    assert not corpus.documents.exists()


def test_the_folder_that_the_bucket_replaced_is_named(lexicon, corpus, bucket, settings):
    ingest(corpus, DRAFT)
    refuse("ListObjectVersions", 403, "AccessDenied")  # No matter, in a bucket that never had versions.
    drop(settings.MEDIA_ROOT / "originals", DRAFT)
    with pytest.raises(UserError, match=r"Not purged.*before the bucket"):
        purge(lexicon, "draft.tsv")
    (settings.MEDIA_ROOT / "originals" / DRAFT.name).unlink()
    assert purge(lexicon, "draft.tsv").finished
    assert list(storage.names()) == []
