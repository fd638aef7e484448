"""Which sentence pairs there are to show, to mine and to export."""

from django.db.models import QuerySet

from lexicon.corpora.models import Corpus, SentencePair


def counted_pairs(corpus: Corpus) -> QuerySet[SentencePair]:
    """The pairs that count now, in an order that depends only on their content and their batches."""
    return SentencePair.objects.filter(
        corpus=corpus, standing=SentencePair.Standing.COUNTED, alignment__batch__isnull=False
    ).order_by("alignment__batch", "alignment__fingerprint", "place", "part")
