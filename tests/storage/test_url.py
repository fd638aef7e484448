import pytest
from django.views.debug import SafeExceptionReporterFilter

from lexicon import storage_url
from lexicon.errors import UserError

KEYS = "s3://AKID:hunter2@"


def options(url):
    return storage_url.storage(url, "")["OPTIONS"]


def test_one_url_gives_the_bucket_prefix_endpoint_region_and_keys():
    assert options("s3://AKID:a/b+c%40d@terms/firm/live/?endpoint=https://s3.example.com:9000&region=tokyo-1\n") == {
        "access_key": "AKID",
        "secret_key": "a/b+c@d",
        "bucket_name": "terms",
        "location": "firm/live",
        "endpoint_url": "https://s3.example.com:9000",
        "region_name": "tokyo-1",
        "addressing_style": "path",
        "verify": None,
    }
    ambient = options("s3://terms?credentials=ambient")
    assert (ambient["access_key"], ambient["endpoint_url"], ambient["location"]) == (None, None, "")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://AKID:hunter2@terms", "must look like"),
        (KEYS, "must look like"),
        ("s3://AKID:hunter2", "must look like"),
        (f"{KEYS}host:9000/terms", "must look like"),
        ("s3://AKID:hun@hunter2@terms", "%40"),
        ("s3://terms", "credentials=ambient"),
        (f"{KEYS}terms?credentials=ambient", "either keys"),
        ("s3://terms?hunter2", "only the options"),
        (f"{KEYS}terms?region=a&region=b", "each once"),
        (f"{KEYS}terms/a/../b", "prefix"),
        (f"{KEYS}terms?endpoint=host:9000", "endpoint"),
        (f"{KEYS}terms?endpoint=https://me:hunter2@host", "endpoint"),
        (f"{KEYS}terms?endpoint=https://host:99999", "endpoint"),
        (f"{KEYS}terms?region=a/b", "region"),
        (f"{KEYS}terms?addressing=dns", "addressing"),
        (f"{KEYS}terms?ca=/no/such.pem", "does not exist"),
    ],
)
def test_a_wrong_url_is_refused_without_being_quoted(url, cause):
    with pytest.raises(UserError, match=f"^TERMLOOM_STORAGE_URL .*{cause}") as error:
        options(url)
    assert "hunter2" not in str(error.value)


def test_a_bucket_and_a_folder_cannot_both_be_set():
    with pytest.raises(UserError, match="both set"):
        storage_url.storage(f"{KEYS}terms", "/srv/files")


def test_a_debug_page_shows_no_key(use_storage):
    use_storage(f"{KEYS}terms?endpoint=http://127.0.0.1:1")
    shown = str(SafeExceptionReporterFilter().get_safe_settings())
    assert "BucketStorage" in shown and "hunter2" not in shown and "AKID" not in shown
