"""boto3's errors as the storage's own. They are shown on pages, so they name no host, bucket or key."""

from collections.abc import Iterator
from contextlib import contextmanager

from botocore import exceptions

from lexicon.messages import Message, message
from lexicon.storage.base import StorageError, StorageUnavailable

_MISSING = ("404", "NoSuchKey", "NoSuchUpload", "NoSuchVersion", "PreconditionFailed")
_WRONG_KEYS = ("InvalidAccessKeyId", "SignatureDoesNotMatch")
_WRONG_REGION = ("PermanentRedirect", "AuthorizationHeaderMalformed", "301")
_BUSY = ("RequestTimeout", "SlowDown", "408", "429")
_CUT_OFF = (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError)


def _code_of(error: exceptions.ClientError) -> str:
    return str(error.response.get("Error", {}).get("Code", ""))


def status_of(error: exceptions.ClientError) -> int:
    return int(error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0))


@contextmanager
def storage_errors() -> Iterator[None]:
    try:
        yield
    except exceptions.ClientError as error:
        code, status = _code_of(error), status_of(error)
        if code in _MISSING:
            raise FileNotFoundError(2, "No such file or directory") from None
        if code in _BUSY or status == 429 or (status >= 500 and status != 501):
            raise _unavailable(code) from None
        raise StorageError(_refusal(code)) from None
    except _CUT_OFF as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise StorageError(
                message(
                    "The storage's certificate is not trusted. Name its authority with ca= in TERMLOOM_STORAGE_URL."
                )
            ) from None
        raise _unavailable(type(error).__name__) from None
    except exceptions.BotoCoreError as error:
        raise StorageError(_refusal(type(error).__name__)) from None


def _unavailable(code: str) -> StorageUnavailable:
    return StorageUnavailable(message("The storage does not answer (%(code)s). Try again shortly.", code=code))


def _refusal(code: str) -> Message:
    if code == "NoSuchBucket":
        return message("The bucket that TERMLOOM_STORAGE_URL names does not exist. Create it first.")
    if code in _WRONG_KEYS:
        return message("The storage refuses the keys in TERMLOOM_STORAGE_URL (%(code)s).", code=code)
    if code in _WRONG_REGION:
        return message("The bucket is in another region. Name it with region= in TERMLOOM_STORAGE_URL.")
    return message("The storage refused (%(code)s). Check TERMLOOM_STORAGE_URL and the account's rights.", code=code)
