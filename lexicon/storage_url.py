"""TERMLOOM_STORAGE_URL as Django's setting. An error never quotes the URL, which holds a secret."""

import re
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

from lexicon.errors import UserError

# Secrets often hold / and +, which are taken as they are.
_URL = re.compile(
    r"s3://(?:(?P<key>[^:@/?\s]+):(?P<secret>[^@?\s]+)@)?(?P<bucket>[A-Za-z0-9][\w.-]{1,254})"
    r"(?P<prefix>/[^?@#\\\s]*)?(?:\?(?P<query>\S*))?",
    re.ASCII,
)
_OPTIONS = ("endpoint", "region", "addressing", "ca", "credentials")


def storage(url: str, root: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "lexicon.storage.disk.DiskStorage"}
    if root:
        _refuse("and TERMLOOM_STORAGE_ROOT are both set. Files are kept in a bucket or in a folder: unset one")
    parts = _URL.fullmatch(url.strip())
    if not parts:
        _refuse(
            "must look like s3://key:secret@bucket/prefix?endpoint=https://host:port&region=name, "
            "with any @ or ? in the secret written as %40 or %3F"
        )
    pairs = [pair.partition("=") for pair in (parts["query"] or "").split("&") if pair]
    options = {name: unquote(value) for name, _, value in pairs}
    if not set(options) <= set(_OPTIONS) or len(options) < len(pairs) or not all(options.values()):
        _refuse(f"takes only the options {', '.join(_OPTIONS)}, each once and with a value")
    if options.get("credentials") != (None if parts["key"] else "ambient"):
        _refuse(
            "needs either keys, as in s3://key:secret@bucket, "
            "or the option credentials=ambient to use those of the environment, such as the host's role"
        )
    prefix = unquote(parts["prefix"] or "").strip("/")
    if prefix and {"", ".", ".."} & set(prefix.split("/")):
        _refuse("has a prefix with //, . or .. in it")
    if (endpoint := options.get("endpoint")) and not _is_endpoint(endpoint):
        _refuse("needs an endpoint like https://host:port, with no account and no path")
    if not re.fullmatch("[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?", region := options.get("region", "us-east-1")):
        _refuse("needs a region like ap-northeast-1")
    if (addressing := options.get("addressing", "path" if endpoint else "auto")) not in ("path", "virtual", "auto"):
        _refuse("takes addressing=path or addressing=virtual")
    if "ca" in options and not Path(options["ca"]).is_file():
        _refuse("names with ca= a file that does not exist")
    return {
        "BACKEND": "lexicon.storage.bucket.BucketStorage",
        # Django's debug pages hide a setting with "key" in its name.
        "OPTIONS": {
            "access_key": parts["key"] and unquote(parts["key"]),
            "secret_key": parts["secret"] and unquote(parts["secret"]),
            "bucket_name": parts["bucket"],
            "location": prefix,
            "endpoint_url": endpoint,
            "region_name": region,
            "addressing_style": addressing,
            "verify": options.get("ca"),
        },
    }


def _is_endpoint(url: str) -> bool:
    try:
        return (
            bool(re.fullmatch(r"https?://([A-Za-z0-9.-]+|\[[\da-fA-F:]+])(:\d+)?/?", url)) and urlsplit(url).port != 0
        )
    except ValueError:
        return False


def _refuse(cause: str) -> NoReturn:
    raise UserError(f"TERMLOOM_STORAGE_URL {cause}.")
