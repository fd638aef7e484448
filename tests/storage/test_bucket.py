"""What is particular to a bucket, against a real S3 server."""

import logging
import random
import shutil
import ssl
import subprocess
import threading
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile

from lexicon.errors import UserError
from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import Input
from lexicon.inbox.ingestion import start_ingestion
from lexicon.storage import StorageError, StorageUnavailable, storage
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import counted, finish, table
from tests.installation import missing
from tests.operations.purge.searching import zipped
from tests.storage.relay import Relay, refuse
from tests.storage.test_files import LARGE, read

pytestmark = pytest.mark.one_database


def test_a_small_file_takes_one_request_to_save_to_read_and_to_delete(relay, monkeypatch):
    monkeypatch.setattr("lexicon.storage.bucket.BucketStorage._trust", 600)
    names = [f"mining/1/1/{number}" for number in range(5)]
    for name in names:
        assert read(storage.save(name, ContentFile(b"counts"))) == b"counts"
    storage.delete(names[0])
    storage.delete(names[1])
    storage.delete_many(names[2:])
    # HEAD asks whether a backup is running.
    assert relay.requests == ["PUT", "GET"] * 5 + ["HEAD", "DELETE", "DELETE", "POST"]
    assert list(storage.names()) == []


def test_files_are_deleted_one_by_one_where_the_store_takes_no_list(bucket):
    refuse("DeleteObjects", 400, "MissingContentMD5")
    storage.delete_many([storage.save(name, ContentFile(b"1")) for name in "ab"])
    assert list(storage.names()) == []


def test_a_backup_waits_until_nobody_trusts_that_there_is_none(db, bucket, monkeypatch):
    monkeypatch.setattr("lexicon.storage.bucket.BucketStorage._trust", 0.3)
    storage.save("kept", ContentFile(b"1"))
    storage.delete("other")
    with storage.holding_deletions():
        storage.delete("kept")
        assert [name for name, _ in storage.every_file()] == ["kept"]


def test_the_members_of_an_archive_are_read_without_fetching_it_for_each(bucket):
    members = [Input.from_bytes(f"{n:02}.txt", random.Random(n).randbytes(50_000)) for n in range(30)]
    storage.save("week", ContentFile(zipped("week.zip", *members).read()))
    fetched = []
    storage.connection.meta.client.meta.events.register(
        "after-call.s3.GetObject", lambda parsed, **_: fetched.append(parsed["ContentLength"])
    )
    found = [member.read() for member in unpack(Input("week.zip", lambda: storage.open("week")))]
    assert found == [member.read() for member in members]
    assert sum(fetched) < 2 * storage.size("week")


def test_a_large_file_goes_in_parts_and_an_answer_that_breaks_off_is_asked_for_again(relay, monkeypatch):
    monkeypatch.setattr("lexicon.storage.bucket._ONE_REQUEST", 2**20)
    storage.save("large", ContentFile(LARGE * 3))
    assert sorted(relay.requests) == ["POST", "POST", "PUT", "PUT"]
    relay.breaks_after = 2**20
    assert read("large") == LARGE * 3
    assert relay.breaks_after is None


def test_wrong_keys_and_a_missing_bucket_are_named_and_no_secret_is_logged(object_store, use_storage, caplog):
    caplog.set_level(logging.DEBUG)
    for url, cause in [
        (object_store.url().replace(object_store.secret, "wrong"), "refuses the keys"),
        (object_store.url("misspelt"), "does not exist"),
    ]:
        use_storage(url)
        # A reader must not take it for a fault of its file, and set that aside.
        with pytest.raises(StorageError, match=cause) as error:
            Input("a.tsv", lambda: storage.open("a")).read()
        assert not isinstance(error.value, StorageUnavailable) and not storage.is_available()
    assert caplog.text and object_store.key not in caplog.text


def test_a_certificate_is_trusted_only_with_its_authority(object_store, use_storage, tmp_path, monkeypatch):
    if not shutil.which("openssl"):
        missing("OpenSSL is not installed (apt install openssl).")
    monkeypatch.setattr("lexicon.storage.bucket._ATTEMPTS", 1)
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=store"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    with Relay(object_store, context) as relay:
        use_storage(relay.url)
        with pytest.raises(StorageError, match="certificate is not trusted"):
            storage.save("a", ContentFile(b"1"))
        use_storage(f"{relay.url}&ca={certificate}")
        assert read(storage.save("a", ContentFile(b"1"))) == b"1"


def test_the_environment_is_used_only_where_the_url_asks_for_it(object_store, use_storage, monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", object_store.key)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", object_store.secret)
    use_storage(f"s3://termloom/ambient?endpoint={object_store.endpoint}&credentials=ambient")
    storage.save("a", ContentFile(b"1"))
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "another")
    monkeypatch.setenv("AWS_SESSION_TOKEN", "another")
    use_storage(object_store.url(prefix="ambient"))
    assert read("a") == b"1"


def test_a_store_that_is_down_for_a_while_interrupts_a_step_and_fails_nothing(relay, lexicon, client, monkeypatch):
    corpus = make_corpus(lexicon)
    job = start_ingestion(corpus, [table("a.tsv", ("軸", "轴"))], actor=None, mine=False)
    assert client.get("/health/?only=storage").status_code == 200
    relay.is_down = True
    assert client.get("/health/?only=storage").json() == {"ok": False, "mode": "embedded", "storage": {"ok": False}}
    threading.Timer(1.2, setattr, [relay, "is_down", False]).start()
    assert finish(job)["failures"] == []
    assert counted(corpus) == [("軸", "轴")]
    assert max(job.steps.values_list("attempts", flat=True)) == 2

    job = start_ingestion(corpus, [table("b.tsv", ("膜", "膜"))], actor=None, mine=False)
    relay.is_down = True
    monkeypatch.setattr("lexicon.storage.bucket.BucketStorage.wait_until_available", lambda _: None)
    with pytest.raises(UserError, match="given up after 5 attempts: The storage does not answer"):
        finish(job)


def test_tidying_ends_only_the_uploads_that_were_abandoned(db, bucket, object_store, monkeypatch):
    where = {"Bucket": storage.bucket_name, "Key": f"{storage.location}/originals/1/a"}
    upload = object_store.client.create_multipart_upload(**where)["UploadId"]
    object_store.client.upload_part(**where, UploadId=upload, PartNumber=1, Body=b"half")
    storage.tidy()
    assert len(storage._uploads()) == 1 and list(storage.names()) == []
    monkeypatch.setattr("lexicon.storage.bucket.ABANDONED", timedelta(0))
    storage.tidy()
    assert storage._uploads() == []
