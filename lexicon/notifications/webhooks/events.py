"""What webhooks are told. It is stored in the transaction of the event, so neither is there without the other.

A body has ids and numbers only: a job's title, its errors and the names of its files may quote an unpublished patent.
"""

import json
from typing import Any

from django.db import transaction

from lexicon.corpora.models import Corpus
from lexicon.jobs.models import Job
from lexicon.notifications.models import Delivery, Event, Webhook
from lexicon.termbase.models import Release

KEPT_DELIVERIES = 200
_COUNTS = ("documents", "already_present", "pairs", "new_terms", "newly_validated", "changed_translations")


def ingestion_ended(job: Job) -> None:
    counts = {name: int(job.report.get(name, 0)) for name in _COUNTS}
    counts["failed_files"] = len(set(job.report.get("failed_files", ())))
    corpus = next((one.pk for one in Corpus.objects.filter(lexicon=job.lexicon_id) if one.lock == job.lock), None)
    event = Event.FINISHED if job.state == Job.State.DONE else Event.FAILED
    _announce(job.lexicon_id, event, {"job": job.pk, "corpus": corpus, "counts": counts})


def release_created(release: Release) -> None:
    _announce(release.lexicon_id, Event.RELEASE, {"release": release.name, "changeset": release.number})


def enqueue(webhook: Webhook, event: Event, facts: dict[str, Any]) -> Delivery:
    delivery = Delivery(webhook=webhook, event=event)
    delivery.due_at, moment = delivery.created_at, delivery.created_at.isoformat(timespec="seconds")
    told = {"id": str(delivery.uuid), "event": event.value, "created_at": moment, "lexicon": webhook.lexicon.slug}
    delivery.body = json.dumps(told | facts, ensure_ascii=False)
    delivery.save()
    ended = webhook.deliveries.filter(due_at=None).order_by("-pk")
    for oldest in ended.values_list("pk", flat=True)[KEPT_DELIVERIES : KEPT_DELIVERIES + 1]:
        ended.filter(pk__lte=oldest).delete()
    return delivery


@transaction.atomic
def _announce(lexicon_id: int, event: Event, facts: dict[str, Any]) -> None:
    # Locked, or a webhook that is deleted at this moment would fail the job's commit.
    for webhook in Webhook.objects.filter(lexicon=lexicon_id).select_for_update(no_key=True):
        if event in webhook.events:
            enqueue(webhook, event, facts)
