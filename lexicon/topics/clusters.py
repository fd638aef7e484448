"""Reading stored clusters."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from lexicon.access.models import Lexicon
from lexicon.corpora.models import Corpus
from lexicon.topics.models import Cluster, Membership, Run


def current_clusters(lexicon: Lexicon) -> QuerySet[Cluster]:
    """The clusters of each corpus's current run."""
    clusters = Cluster.objects.filter(run__corpus__lexicon=lexicon, run__current=True)
    return clusters.select_related("run__corpus", "field").order_by("run__corpus__name", "number")


def current_run(corpus: Corpus) -> Run | None:
    return corpus.clustering_runs.filter(current=True).first()


def finished_runs(lexicon: Lexicon) -> QuerySet[Run]:
    runs = Run.objects.filter(corpus__lexicon=lexicon).exclude(finished=None)
    return runs.select_related("corpus__lexicon", "actor").order_by("-pk")


@dataclass(frozen=True)
class Sized:
    """A cluster as it is now: documents come and go after a run."""

    cluster: Cluster
    mix: dict[str, int]  # Documents by language.

    @property
    def size(self) -> int:
        return sum(self.mix.values())


def with_sizes(clusters: Iterable[Cluster]) -> list[Sized]:
    listed = list(clusters)
    mixes: dict[int, dict[str, int]] = defaultdict(dict)
    counts = Membership.objects.filter(cluster__in=listed).values_list("cluster", "language").annotate(Count("pk"))
    for cluster_id, language, count in counts.order_by("language"):
        mixes[cluster_id][language] = count
    return [Sized(cluster, mixes[cluster.pk]) for cluster in listed]
