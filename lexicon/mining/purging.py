"""Erases what past runs remember of pairs that the corpus no longer holds."""

from django.db.models import Exists, OuterRef

from lexicon.corpora.models import Corpus
from lexicon.mining.models import Candidate, Change, PastCandidate


def forget_unattested(corpus: Corpus) -> int:
    """Call it after the run that takes a purged document out. Returns the number of rows erased."""
    rivals = Candidate.objects.current().filter(
        lexicon=corpus.lexicon_id, corpus=corpus, source_key=OuterRef("source_key")
    )
    attested = Exists(rivals.filter(target_key=OuterRef("target_key")))
    past = PastCandidate.objects.filter(lexicon=corpus.lexicon_id, run__corpus=corpus)
    changes = Change.objects.filter(run__corpus=corpus)
    erased = past.filter(~attested).delete()[0] + changes.filter(~attested).delete()[0]
    replaced = changes.exclude(previous_target="").filter(~Exists(rivals.filter(target=OuterRef("previous_target"))))
    return erased + replaced.delete()[0]
