"""An installation as one ZIP archive, which either database can take back.

manifest.json        the format, the migrations applied, and each table's columns, row count and last id
tables/NAME.jsonl    a JSON array per row; bytes are Base64 and times ISO 8601
files/NAME           the storage
"""

from typing import Any

FORMAT = 1
MANIFEST = "manifest.json"
# Running processes, signed-in browsers and the leave to send notifications would be wrong anywhere else.
TRANSIENT_TABLES = {"django_session", "jobs_heartbeat", "notifications_activation"}


def describe(manifest: dict[str, Any]) -> str:
    rows = sum(table["rows"] for table in manifest["tables"].values())
    return f"{rows:,} rows and {len(manifest['files']):,} files"
