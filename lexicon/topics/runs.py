"""Storing runs, and what a curator does to them."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from clustering.documents import Clustering
from lexicon.database import bulk_insert
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.termbase.history.changesets import actor_name
from lexicon.topics.clustering.texts import Text
from lexicon.topics.clusters import current_run
from lexicon.topics.models import Cluster, Membership, Run, WordPair

STORED_PAIRS = 200_000
_ROWS_AT_ONCE = 20_000


def store(
    run: Run, texts: Mapping[int, Text], clustering: Clustering, labels: Sequence[Sequence[tuple[str, list[str]]]]
) -> None:
    """In short transactions, which leave the database to reviewers. Nobody sees the run until it is published."""
    ids = list(texts)
    run.document_count, run.pair_count = len(ids), len(clustering.pairs)
    run.unassigned_count = len(ids) - len({member.document for cluster in clustering.clusters for member in cluster})
    run.actor_name = actor_name(run.actor)
    run.save()
    clusters = Cluster.objects.bulk_create(
        Cluster(run=run, number=number, labels=label) for number, label in enumerate(labels, 1)
    )
    memberships = [
        (cluster.pk, ids[place], texts[ids[place]].language, typicality)
        for cluster, members in zip(clusters, clustering.clusters, strict=True)
        for place, typicality in members
    ]
    kinds = WordPair.Kind.ORTHOGRAPHIC.value, WordPair.Kind.THEMATIC.value
    pairs = [
        (run.pk, kinds[pair.thematic], pair.first, pair.second, pair.similarity, pair.documents)
        for pair in heapq.nlargest(STORED_PAIRS, clustering.pairs, key=lambda pair: pair.documents)
    ]
    for model, columns, rows in (
        (Membership, ["cluster", "document", "language", "typicality"], memberships),
        (WordPair, ["run", "kind", "first", "second", "similarity", "document_count"], pairs),
    ):
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            bulk_insert(model, columns, rows[start : start + _ROWS_AT_ONCE])
    if before := current_run(run.corpus):
        _inherit_names(before, run)


def publish(run: Run) -> None:
    """Inside the step's transaction. It also clears away what interrupted attempts left."""
    run.finished = timezone.now()
    run.save(update_fields=["finished"])
    run.corpus.clustering_runs.filter(finished=None).delete()
    set_current(run)


def _inherit_names(before: Run, after: Run) -> None:
    """A name passes to the new cluster that has most of the old one's documents, if they are most of its own."""
    old, new = _documents_by_cluster(before), _documents_by_cluster(after)
    known = set().union(*old.values())
    for named in before.clusters.exclude(name="", field=None):
        for cluster_id, documents in new.items():
            if 2 * len(documents & old[named.pk]) > max(len(old[named.pk]), len(documents & known)):
                Cluster.objects.filter(pk=cluster_id).update(name=named.name, field=named.field_id)
                break


def _documents_by_cluster(run: Run) -> dict[int, set[int]]:
    documents = defaultdict(set)
    rows = Membership.objects.filter(cluster__run=run).order_by("cluster").values_list("cluster", "document")
    for cluster_id, document_id in rows:
        documents[cluster_id].add(document_id)
    return documents


def set_current(run: Run) -> None:
    with transaction.atomic():
        # Locking the corpus's runs lets a curator's switch and a job's publishing take turns.
        list(run.corpus.clustering_runs.select_for_update().order_by("pk").values_list("pk"))
        run.corpus.clustering_runs.filter(current=True).update(current=False)
        run.corpus.clustering_runs.filter(pk=run.pk).update(current=True)


def delete_run(run: Run) -> None:
    deleted, _ = Run.objects.filter(pk=run.pk, current=False).delete()
    if not deleted:
        raise UserError(message("The current run cannot be deleted."))
