import json
import tracemalloc
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection

from lexicon.errors import UserError
from lexicon.jobs.terminal import run_to_end
from lexicon.messages import counted, listed
from lexicon.operations.backup import writing
from lexicon.operations.backup.archive import TRANSIENT_TABLES
from lexicon.operations.backup.restoring import restore_backup
from lexicon.operations.backup.writing import write_backup
from lexicon.schema import stored_models
from lexicon.termbase.models import Release
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import ingest, table
from tests.installation import Installation
from tests.jobs.counting import start, task
from tests.project.test_database import elsewhere

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def archive(tmp_path, lexicon, curator):
    add_pairs(make_corpus(lexicon), [("基板\t\\N\n\u2028𠮷", '衬底"\r')], number="JP1")
    run_to_end(start([task("mark", name="a")], lexicon=lexicon))
    title = counted("%(count)s row", "%(count)s rows", 2, name=listed(["基板"]))
    lexicon.jobs.update(title=title, report={"notes": [title]})
    default_storage.save("originals/特許 1.xml", ContentFile(bytes(range(256))))
    write_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def every_row():
    kept = {name: model for name, model in stored_models(apps).items() if name not in TRANSIENT_TABLES}
    return {name: list(model._base_manager.order_by("pk").values()) for name, model in kept.items()}


def empty_the_installation():
    call_command("flush", interactive=False)
    default_storage.delete("originals/特許 1.xml")


def rewritten(archive, change):
    with zipfile.ZipFile(archive) as source:
        members = {name: source.read(name) for name in source.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    with zipfile.ZipFile(archive, "w") as target:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            target.writestr(name, content)
    return archive


def test_restore_gives_back_every_row_and_file_in_a_bucket_and_then_in_a_folder(archive, object_store, use_storage):
    before = every_row()
    for url in (object_store.url(), ""):
        empty_the_installation()
        use_storage(url)
        restore_backup(archive)
        assert every_row() == before
        assert default_storage.open("originals/特許 1.xml").read() == bytes(range(256))
        assert write_backup(archive)["files"] == ["originals/特許 1.xml"]
    assert archive.stat().st_mode & 0o077 == 0


@pytest.mark.one_database
def test_a_backup_that_is_pointed_at_another_storage_says_what_it_lacks(tmp_path, lexicon, settings, caplog):
    ingest(make_corpus(lexicon), table("a.tsv", ("軸", "轴")))
    write_backup(tmp_path / "backup.zip")
    assert "lacks" not in caplog.text
    settings.MEDIA_ROOT = tmp_path / "other"
    write_backup(tmp_path / "backup.zip")
    assert "lacks 1 of the documents' 1 original files" in caplog.text


def test_the_id_of_a_deleted_row_is_not_given_out_again(tmp_path):
    used = Group.objects.create(name="gone").pk
    Group.objects.all().delete()
    write_backup(tmp_path / "backup.zip")
    call_command("flush", interactive=False)
    restore_backup(tmp_path / "backup.zip")
    assert Group.objects.create(name="next").pk == used + 1


def test_what_is_written_during_a_backup_is_left_out_of_it(tmp_path, monkeypatch, lexicon):
    write_table = writing._write_table

    def write_table_while_others_work(archive, model):
        elsewhere(lambda: User.objects.create(username=model._meta.db_table))
        return write_table(archive, model)

    monkeypatch.setattr(writing, "_write_table", write_table_while_others_work)
    assert write_backup(tmp_path / "backup.zip")["tables"]["auth_user"]["rows"] == 0
    assert User.objects.count() > 20


def test_large_rows_are_not_held_in_memory_together(tmp_path, lexicon):
    megabyte = "x" * 2**20
    lexicon.releases.bulk_create(Release(lexicon=lexicon, name=n, number=0, note=megabyte) for n in range(60))
    tracemalloc.start()
    manifest = write_backup(tmp_path / "backup.zip")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert manifest["tables"]["termbase_release"]["rows"] == 60
    assert peak < 30 * 2**20


def test_a_database_that_is_not_empty_is_refused(archive):
    with pytest.raises(UserError, match="not empty"):
        restore_backup(archive)


def test_a_damaged_archive_is_refused_before_anything_is_written(archive):
    empty_the_installation()
    whole = archive.read_bytes()
    in_a_member = whole.index(b"tables/auth_user.jsonl") + 60
    flipped = whole[:in_a_member] + bytes([whole[in_a_member] ^ 1]) + whole[in_a_member + 1 :]
    for content in (b"", b"not a zip", whole[: len(whole) // 2], flipped):
        archive.write_bytes(content)
        with pytest.raises(UserError, match="damaged"):
            restore_backup(archive)
    for change, cause in [
        (lambda members, _: members.pop("files/originals/特許 1.xml"), "damaged"),
        (lambda members, _: members.update({"tables/auth_user.jsonl": b""}), "damaged"),
        (lambda members, _: members.update({"tables/auth_user.jsonl": b"[1]\n"}), "damaged"),
        (lambda _, manifest: manifest["tables"]["auth_user"]["columns"].append("unknown"), "damaged"),
        (lambda members, manifest: (members.update({"files/../x": b""}), manifest["files"].append("../x")), "outside"),
        (lambda _, manifest: manifest["migrations"].append(["jobs", "9999_later"]), "later Termloom"),
    ]:
        archive.write_bytes(whole)
        with pytest.raises(UserError, match=cause):
            restore_backup(rewritten(archive, change))
    assert not User.objects.exists()


@pytest.mark.one_database
def test_an_archive_of_an_older_schema_is_migrated_forward(request, archive, tmp_path):
    def as_before_two_migrations(_members, manifest):
        later = [["auth", "0012_alter_user_first_name_max_length"], ["sessions", "0001_initial"]]
        manifest["migrations"] = [key for key in manifest["migrations"] if key not in later]

    url = request.getfixturevalue("postgres_url") if connection.vendor == "postgresql" else ""
    termloom = Installation(tmp_path / "home", DATABASE_URL=url)
    termloom("restore", rewritten(archive, as_before_two_migrations), check=True)
    assert termloom.sql("SELECT username FROM auth_user") == [("curator",)]
    assert termloom.sql("SELECT count(*) FROM django_session") == [(0,)]
