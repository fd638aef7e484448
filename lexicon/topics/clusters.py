"""Reading stored clusters."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from lexicon.access.models import Lexicon
from lexicon.corpora.models import Corpus
from lexicon.topics.models import Cluster, Membership, Run

_CLASSES_SHOWN = 8
_SUBCLASS_LENGTH = 4  # As in H01L.


def lexicon_clusters(lexicon: Lexicon) -> QuerySet[Cluster]:
    """Those of earlier runs too."""
    clusters = Cluster.objects.filter(
        Q(run__current=True) | Q(run__finished__isnull=False), run__corpus__lexicon=lexicon
    )
    return clusters.select_related("run__corpus", "field").order_by("run__corpus__name", "number")


def current_clusters(lexicon: Lexicon) -> QuerySet[Cluster]:
    return lexicon_clusters(lexicon).filter(run__current=True)


def current_run(corpus: Corpus) -> Run | None:
    return corpus.clustering_runs.filter(current=True).first()


def finished_runs(lexicon: Lexicon) -> QuerySet[Run]:
    runs = Run.objects.filter(corpus__lexicon=lexicon).exclude(finished=None)
    return runs.select_related("corpus__lexicon").order_by("-pk")


@dataclass(frozen=True)
class Sized:
    """A cluster as it is now: documents come and go after a run."""

    cluster: Cluster
    mix: dict[str, int]  # Documents by language.
    ipc: list[tuple[str, int]]  # Documents by IPC subclass, commonest first.

    @property
    def size(self) -> int:
        return sum(self.mix.values())


def with_sizes(clusters: Iterable[Cluster]) -> list[Sized]:
    listed = list(clusters)
    mixes: dict[int, Counter[str]] = defaultdict(Counter)
    classes: dict[int, Counter[str]] = defaultdict(Counter)
    members = Membership.objects.filter(cluster__in=listed).values_list("cluster", "language", "document__ipc")
    for cluster_id, language, ipc, count in members.annotate(Count("pk")).order_by("language"):
        mixes[cluster_id][language] += count
        classes[cluster_id].update({name[:_SUBCLASS_LENGTH]: count for name in ipc.split()})
    return [Sized(cluster, dict(mixes[cluster.pk]), _commonest(classes[cluster.pk])) for cluster in listed]


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_CLASSES_SHOWN]
