"""The storage as a bucket of an S3-compatible store. Only an installation that has one imports this, and boto3."""

import io
import logging
import os
import tempfile
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, cast

from botocore.config import Config
from botocore.exceptions import ClientError
from django.core.files import File
from django.utils import timezone
from storages.backends.s3 import S3Storage

from lexicon.batching import batches
from lexicon.storage.base import ABANDONED, StorageError, StorageUnavailable, WholeFileStorage
from lexicon.storage.bucket_errors import status_of, storage_errors
from lexicon.storage.ranges import FIRST_RANGE, RangeReader, Ranges

# Below this level they log signed headers and what is sent.
for _library in ("boto3", "botocore", "s3transfer"):
    logging.getLogger(_library).setLevel(logging.WARNING)

_ONE_REQUEST = 32 * 2**20
_ATTEMPTS = 3
# A purge takes an upload that has gained no part for this long to be abandoned, and waits for any other.
_IDLE = timedelta(minutes=2)
_PATIENCE = 600


class BucketStorage(WholeFileStorage, S3Storage):  # type: ignore[misc]
    """Saving, reading and deleting a small file take one request each."""

    _trust = 1.0

    def __init__(self, *, addressing_style: str, **options: Any) -> None:
        config = Config(
            s3={"addressing_style": addressing_style},
            signature_version="s3v4",
            connect_timeout=5,
            read_timeout=60,
            retries={"mode": "standard", "total_max_attempts": _ATTEMPTS},
            max_pool_connections=50,
            # The URL alone says where the text goes. The mode "auto" would ask a metadata service for the region.
            ignore_configured_endpoint_urls=True,
            defaults_mode="standard",
            # Many compatible stores lack the newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        parameters = {"ContentType": "application/octet-stream"}
        # django-storages would otherwise take a token and a profile from the environment.
        super().__init__(
            client_config=config, object_parameters=parameters, security_token=None, session_profile=None, **options
        )
        self._resources: dict[tuple[int, bool], Any] = {}
        self._recent = threading.local()

    @property
    def connection(self) -> Any:
        return self._resource(quick=False)

    @property
    def bucket(self) -> Any:
        return self.connection.Bucket(self.bucket_name)

    def _resource(self, *, quick: bool) -> Any:
        """One for each process. django-storages makes one for each thread, and a forked child would inherit it."""
        if (owner := (os.getpid(), quick)) not in self._resources:
            impatient = Config(connect_timeout=3, read_timeout=3, retries={"total_max_attempts": 1})
            config = self.client_config.merge(impatient) if quick else self.client_config
            self._resources[owner] = self._create_session().resource(
                "s3", region_name=self.region_name, endpoint_url=self.endpoint_url, config=config, verify=self.verify
            )
        return self._resources[owner]

    def _request(self, operation: str, **arguments: Any) -> Any:
        return getattr(self.connection.meta.client, operation)(Bucket=self.bucket_name, **arguments)

    def _listed(self, operation: str, kind: str, **arguments: Any) -> Iterator[Any]:
        for page in self.connection.meta.client.get_paginator(operation).paginate(Bucket=self.bucket_name, **arguments):
            yield from page.get(kind, ())

    def _key(self, name: str) -> str:
        return cast(str, self._normalize_name(name))

    def _name(self, key: str) -> str:
        return key.removeprefix(self._prefix(""))

    def _prefix(self, folder: str) -> str:
        return f"{self._key(folder).rstrip('/')}/".lstrip("/")

    # Django's API

    def _save(self, name: str, content: "File[Any]") -> str:
        # Taken in whole first: a source that fails leaves nothing in the store, and a request can be repeated.
        with tempfile.SpooledTemporaryFile(_ONE_REQUEST) as whole:
            for chunk in content.chunks():
                whole.write(chunk.encode() if isinstance(chunk, str) else chunk)
            size = whole.tell()
            whole.seek(0)
            with storage_errors():
                if size > _ONE_REQUEST:
                    return cast(str, S3Storage._save(self, name, File(whole)))
                self._request("put_object", Key=self._key(name), Body=whole.read(), **self.object_parameters)
        return name

    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        if mode != "rb":
            raise ValueError("A stored file is opened only to read its bytes.")
        key = self._key(name)
        # An archive is opened anew for each of its members, and neighbours share a range.
        recent: Ranges | None = getattr(self._recent, "ranges", None)
        with storage_errors():
            is_same = recent and recent.key == key and self._request("head_object", Key=key)["ETag"] == recent.tag
        if not (recent and is_same):
            head, tag, size = self._fetch(key, 0, FIRST_RANGE)
            if len(head) == size:
                return File(io.BytesIO(head), name)
            fetch = partial(self._fetch, key, IfMatch=tag)
            recent = self._recent.ranges = Ranges(key, tag, size, head, lambda start, end: fetch(start, end)[0])
        return File(io.BufferedReader(RangeReader(recent), 2**16), name)

    def _fetch(self, key: str, start: int, end: int, **conditions: str) -> tuple[bytes, str, int]:
        """The range, and the tag and size of the whole object."""
        attempts = _ATTEMPTS
        while True:
            with storage_errors():
                try:
                    answer = self._request("get_object", Key=key, Range=f"bytes={start}-{end - 1}", **conditions)
                except ClientError as error:
                    if start == 0 and status_of(error) == 416:  # An empty file has no range.
                        return b"", "", 0
                    raise
            try:
                with storage_errors():
                    data = answer["Body"].read()
                return data, answer["ETag"], int(answer.get("ContentRange", "").rpartition("/")[2] or len(data))
            except StorageUnavailable:  # boto3 repeats a request, but not one whose answer breaks off.
                if not (attempts := attempts - 1):
                    raise

    def exists(self, name: str) -> bool:
        with storage_errors():
            return cast(bool, S3Storage.exists(self, name))

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        with storage_errors():
            return cast(tuple[list[str], list[str]], S3Storage.listdir(self, path))

    def size(self, name: str) -> int:
        with storage_errors():
            return cast(int, S3Storage.size(self, name))

    def get_modified_time(self, name: str) -> datetime:
        with storage_errors():
            return cast(datetime, S3Storage.get_modified_time(self, name))

    # Termloom's additions

    def names(self, folder: str = "", *, skipping: Collection[str] = ()) -> Iterator[str]:
        if skipping:
            return super().names(folder, skipping=skipping)
        with storage_errors():
            keys = [one["Key"] for one in self._listed("list_objects_v2", "Contents", Prefix=self._prefix(folder))]
        return (self._name(key) for key in keys if not key.endswith("/"))

    def is_available(self) -> bool:
        with suppress(StorageError, FileNotFoundError), storage_errors():
            client = self._resource(quick=True).meta.client
            client.list_objects_v2(Bucket=self.bucket_name, Prefix=self._prefix(""), MaxKeys=1)
            return True
        return False

    def _set_aside(self, name: str, held_name: str) -> None:
        source = {"Bucket": self.bucket_name, "Key": self._key(name)}
        with storage_errors():
            self.connection.meta.client.copy(source, self.bucket_name, self._key(held_name))

    def _remove(self, names: list[str]) -> None:
        for batch in batches([{"Key": self._key(name)} for name in names], 1000):
            with storage_errors():
                if len(batch) > 1:
                    try:
                        answer = self._request("delete_objects", Delete={"Objects": batch, "Quiet": True})
                    except ClientError as error:
                        if status_of(error) not in (400, 501):  # Some stores lack the request, or want an MD5 with it.
                            raise
                    else:  # Asked for alone, each one that stayed goes or raises its own error.
                        batch = [{"Key": one["Key"]} for one in answer.get("Errors", ())]
            for one in batch:
                with suppress(FileNotFoundError), storage_errors():
                    self._request("delete_object", **one)

    def tidy(self) -> None:
        super().tidy()
        for upload in self._uploads():
            if self._is_idle(upload, ABANDONED):
                self._abort(upload)

    def erase_remains(self, is_ours: Callable[[str], bool]) -> list[str]:
        """The parts of unfinished uploads, and the old versions that a versioned bucket keeps of deleted files."""
        super().erase_remains(is_ours)
        deadline, left = time.monotonic() + _PATIENCE, []
        for upload in self._uploads():
            if is_ours(name := self._name(upload["Key"])):
                while not self._is_idle(upload, _IDLE) and time.monotonic() < deadline:
                    time.sleep(1)
                if not (self._is_idle(upload, _IDLE) and self._abort(upload)):
                    left.append(name)
        versions = self._old_versions(is_ours)
        for version in versions:
            with suppress(FileNotFoundError), storage_errors():
                try:
                    self._request("delete_object", Key=version["Key"], VersionId=version["VersionId"])
                except ClientError as error:
                    if status_of(error) not in (400, 403, 409):  # It is locked, or the account lacks the right.
                        raise
        return left + [self._name(version["Key"]) for version in (self._old_versions(is_ours) if versions else ())]

    def _old_versions(self, is_ours: Callable[[str], bool]) -> list[Any]:
        with storage_errors():
            try:
                versions = self._listed("list_object_versions", "Versions", Prefix=self._prefix(""))
                return [one for one in versions if not one["IsLatest"] and is_ours(self._name(one["Key"]))]
            except ClientError as error:
                if status_of(error) == 501:  # The store has no versions.
                    return []
                if status_of(error) != 403 or self._request("get_bucket_versioning").get("Status"):
                    raise
                return []

    def _uploads(self) -> list[Any]:
        with storage_errors():
            return list(self._listed("list_multipart_uploads", "Uploads", Prefix=self._prefix("")))

    def _is_idle(self, upload: Any, for_at_least: timedelta) -> bool:
        """So is one that has ended."""
        times = [upload["Initiated"]] if "Initiated" in upload else []
        try:
            with storage_errors():
                parts = self._listed("list_parts", "Parts", Key=upload["Key"], UploadId=upload["UploadId"])
                times += [part["LastModified"] for part in parts]
        except FileNotFoundError:
            return True
        # Not every store says when an upload began.
        return bool(max(times or [upload.setdefault("Initiated", timezone.now())]) <= timezone.now() - for_at_least)

    def _abort(self, upload: Any) -> bool:
        with suppress(FileNotFoundError), storage_errors():
            try:
                self._request("abort_multipart_upload", Key=upload["Key"], UploadId=upload["UploadId"])
            except ClientError as error:
                if status_of(error) != 403:
                    raise
                return False
        return True
