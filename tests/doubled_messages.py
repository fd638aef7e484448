"""Settings under which every Celery message is published twice."""

from kombu import Producer

from tests.process_settings import *  # noqa: F403

_publish = Producer.publish


def _publish_twice(self, *args, **kwargs):
    _publish(self, *args, **kwargs)
    return _publish(self, *args, **kwargs)


Producer.publish = _publish_twice
