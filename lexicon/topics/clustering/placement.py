"""Gives new documents a place in a run's clusters, which keep their members, labels and names."""

from collections import defaultdict

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from clustering.placement import Centres, family_numbers, nearest
from lexicon.topics.clustering.analysis import as_documents
from lexicon.topics.clustering.texts import stored_texts
from lexicon.topics.models import Membership, Run

_EXAMPLES = 5000


def new_memberships(run: Run) -> list[Membership]:
    """A document follows its family, or else goes to the nearest centre. The members are the only model kept."""
    members = Membership.objects.filter(cluster__run=run)
    documents, languages = run.corpus.documents.ready(), run.options.get("languages", [])
    waiting = stored_texts(documents.exclude(pk__in=members.values("document")), languages)
    if not waiting or not members.exists():
        return []
    rank = Window(
        RowNumber(), partition_by=[F("cluster"), F("language")], order_by=[F("typicality").desc(), "document__number"]
    )
    each = max(_EXAMPLES // members.values("cluster", "language").distinct().count(), 5)
    typical = list(members.annotate(rank=rank).filter(rank__lte=each).values_list("cluster", "document"))
    examples = stored_texts(documents.filter(pk__in={document for _, document in typical}), languages)
    places = {document: place for place, document in enumerate(examples)}
    by_cluster = defaultdict(list)
    for cluster, document in sorted(typical):
        if document in places:
            by_cluster[cluster].append(places[document])
    if not by_cluster:
        return []
    prepared = as_documents([*examples.values(), *waiting.values()], run.corpus.lexicon)
    known, new = prepared[: len(examples)], prepared[len(examples) :]
    cosines = Centres(known, list(by_cluster.values())).cosines(new)
    clusters = list(by_cluster)
    of_family = {
        str(family): clusters.index(cluster)
        for family, cluster in members.order_by("typicality", "cluster").values_list("document__family", "cluster")
        if family and cluster in by_cluster
    }
    memberships = []
    for (pk, text), row, closest in zip(waiting.items(), cosines, nearest(cosines, family_numbers(new)), strict=True):
        if (place := of_family.get(text.family, closest)) >= 0:
            fields = {"language": text.language, "typicality": round(float(row[place]), 4), "placed": True}
            memberships.append(Membership(cluster_id=clusters[place], document_id=pk, **fields))
    return memberships
