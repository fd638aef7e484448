import pytest

from tests.storage.relay import Relay


@pytest.fixture
def relay(object_store, use_storage, monkeypatch):
    """The storage is a bucket behind it."""
    monkeypatch.setattr("botocore.retries.standard.ExponentialBackoff.delay_amount", lambda *_: 0)
    with Relay(object_store) as relay:
        use_storage(relay.url)
        yield relay
