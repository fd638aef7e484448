import base64
import json
import logging
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from lexicon.corpora.models import Original
from lexicon.database import last_id, row_batches, snapshot
from lexicon.errors import UserError
from lexicon.messages import Message
from lexicon.operations.backup.archive import FORMAT, MANIFEST, TRANSIENT_TABLES
from lexicon.schema import migration_files, stored_models
from lexicon.storage import storage
from lexicon.storage.disk import sync

logger = logging.getLogger(__name__)


def write_backup(path: Path) -> dict[str, Any]:
    """Write the installation as it is at one moment, while others go on using it. Returns the manifest."""
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"{path}: give the name of a file, in a folder that exists.")
    if path.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise UserError(f"{path}: the archive cannot lie in the storage that it copies.")
    # An earlier archive of this name stays as it is until the new one is whole.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        partial = Path(folder, path.name)
        partial.touch(mode=0o600)
        with ZipFile(partial, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            manifest = _fill(archive)
        sync(partial)
        partial.replace(path)
        sync(path.parent)
    return manifest


def _fill(archive: ZipFile) -> dict[str, Any]:
    files = []
    # Files are written before their rows and deleted after them, so these include all that the snapshot names.
    with storage.holding_deletions():
        with snapshot():
            applied = MigrationRecorder(connection).applied_migrations().keys()
            moment = timezone.now()
            kept = {name: model for name, model in stored_models(apps).items() if name not in TRANSIENT_TABLES}
            tables = {name: _write_table(archive, model) for name, model in kept.items()}
            originals = set(Original.objects.filter(copies__first=True).values_list("stored_as", flat=True))
        for name, chunks in storage.every_file():
            with archive.open(f"files/{name}", "w", force_zip64=True) as member:
                member.writelines(chunks)
            files.append(name)
    if lacking := originals.difference(files):
        logger.warning(
            "The backup lacks %s of the documents' %s original files, which the storage does not have. "
            "Are TERMLOOM_STORAGE_URL and TERMLOOM_STORAGE_ROOT set here as they are for the site?",
            len(lacking),
            len(originals),
        )
    manifest = {
        "format": FORMAT,
        "termloom": version("termloom"),
        "made": moment.isoformat(timespec="seconds"),
        "migrations": sorted(applied & migration_files().keys()),
        "tables": tables,
        "files": files,
    }
    archive.writestr(MANIFEST, json.dumps(manifest, ensure_ascii=False))
    return manifest


def _write_table(archive: ZipFile, model: type[models.Model]) -> dict[str, Any]:
    columns = [field.attname for field in model._meta.concrete_fields if not field.generated]
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_json).encode
    count = 0
    with archive.open(f"tables/{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
        for batch in row_batches(model._base_manager.all(), *columns):
            member.write("".join(f"{encode(row[1:])}\n" for row in batch).encode())
            count += len(batch)
    return {"columns": columns, "rows": count, "last_id": last_id(model)}


def _as_json(value: object) -> object:
    if isinstance(value, Message):
        return value.stored()
    # Django's own encoder would cut times to milliseconds.
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
