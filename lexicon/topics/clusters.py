"""Reading stored clusters."""

from django.db.models import QuerySet

from lexicon.access.models import Lexicon
from lexicon.topics.models import Cluster


def current_clusters(lexicon: Lexicon) -> QuerySet[Cluster]:
    """The clusters of each corpus's current run."""
    clusters = Cluster.objects.filter(run__corpus__lexicon=lexicon, run__current=True)
    return clusters.select_related("run__corpus", "field").order_by("run__corpus__name", "number")
