"""The steps that align the families that have changed, and publish the batch."""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Count, Max

from lexicon.batching import batches
from lexicon.corpora.alignment.duplicates import recount_family
from lexicon.corpora.alignment.long_pairs import LONGEST_SIDE
from lexicon.corpora.alignment.storage import store_pairs
from lexicon.corpora.families.members import unaligned_pairs
from lexicon.corpora.models import Alignment, Corpus, Document, Family, SentencePair
from lexicon.corpora.pairs import change_count, latest_pairs
from lexicon.database import Among
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep
from lexicon.messages import Text, all_of, counted, grouped, message

# The pairs of members in one step learn from each other, so this size is part of the result.
_MEMBER_PAIRS_PER_STEP = 20
_PAIRS_TO_LEARN_FROM = 20_000
_REPORTED_AS = {
    SentencePair.Standing.COUNTED: "pairs",
    SentencePair.Standing.REPEATED: "repeated_pairs",
    SentencePair.Standing.DOUBTFUL: "doubtful_pairs",
    SentencePair.Standing.TOO_LONG: "overlong_pairs",
}


@job_step("corpora.plan_alignment")
def plan_alignment(step: RunningStep, corpus_id: int) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    # For `changed=True` Django writes no comparison, and SQLite then uses no index.
    changed = list(corpus.families.filter(changed__in=[True]).values_list("pk", flat=True))
    work = {pk: unaligned_pairs(corpus, pk) for pk in changed}
    shares: list[list[int]] = []
    room = 0
    for pk in sorted(filter(work.get, work), key=lambda pk: (work[pk][0].source.checksum, work[pk][0].target.checksum)):
        if room <= 0:
            shares.append([])
            room = _MEMBER_PAIRS_PER_STEP
        shares[-1].append(pk)
        room -= len(work[pk])
    if shares:
        _learn_translations(corpus)
    # Those with nothing to align may still have lost a member, and with it the pair that counted.
    shares += batches((pk for pk in changed if not work[pk]), 200)
    step.report(families=len(changed))
    step.then([align.task(corpus_id, share) for share in shares])


def translations_name(corpus_id: int) -> str:
    return f"word-translations/{corpus_id}"


def _learn_translations(corpus: Corpus) -> None:
    from extraction.sentence_alignment import learn_translations

    default_storage.delete(translations_name(corpus.pk))
    if latest := latest_pairs(corpus, _PAIRS_TO_LEARN_FROM):
        default_storage.save(translations_name(corpus.pk), ContentFile(learn_translations(latest).to_bytes()))


@job_step("corpora.align")
def align(step: RunningStep, corpus_id: int, family_ids: list[int]) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    members = [pair for pk in family_ids for pair in unaligned_pairs(corpus, pk)]
    results = []
    if members:
        # These load numba, which a corpus of translation memories does not need here.
        from extraction.sentence_alignment import WordTranslations, align_documents
        from lexicon.corpora.alignment.sentence_rows import Comparison

        known = None
        if default_storage.exists(translations_name(corpus_id)):
            with default_storage.open(translations_name(corpus_id)) as file:
                known = WordTranslations.from_bytes(file.read())
        comparisons = [Comparison(corpus, pair) for pair in members]
        found = align_documents([comparison.sentences for comparison in comparisons], known)
        results = [comparison.alignments(one) for comparison, one in zip(comparisons, found, strict=True)]
    with step.commit():
        for pair, alignments in zip(members, results, strict=True):
            for alignment, rows in alignments:
                alignment.save()
                store_pairs(alignment, rows)
            step.report(
                notes=_notes(pair.source, pair.target, [row.standing for _, rows in alignments for row in rows])
            )
        for pk in family_ids:
            recount_family(pk)
        Family.objects.filter(pk__in=family_ids).update(changed=False)


def _notes(source: Document, target: Document, standings: list[int]) -> list[Text]:
    members = source.number if source == target else all_of([source.number, target.number])
    if not standings:
        return [
            message("%(members)s: the two texts are not translations of each other, and give no pairs", members=members)
        ]
    if too_long := standings.count(SentencePair.Standing.TOO_LONG):
        return [
            counted(
                "%(members)s: %(count)s pair of over %(limit)s characters cannot be cut, and is not mined",
                "%(members)s: %(count)s pairs of over %(limit)s characters cannot be cut, and are not mined",
                too_long,
                members=members,
                limit=grouped(LONGEST_SIDE),
            )
        ]
    return []


@job_step("corpora.publish_batch")
def publish(step: RunningStep, corpus_id: int) -> None:
    """One short transaction makes the whole batch count."""
    corpus = Corpus.objects.get(pk=corpus_id)
    ready = Document.State.READY
    waiting = corpus.alignments.filter(batch=None).values_list("pk", "source_document__state", "target_document__state")
    new = [pk for pk, source, target in waiting if source == target == ready]
    # Given a subquery, PostgreSQL expects the new alignments to be as large as the old, and reads the whole table.
    pairs = SentencePair.objects.filter(Among("alignment", new))
    counts = dict(pairs.values_list("standing").annotate(Count("pk")))
    default_storage.delete(translations_name(corpus_id))
    with step.commit():
        change_count(corpus_id, counts.get(SentencePair.Standing.COUNTED, 0))
        last = corpus.alignments.aggregate(last=Max("batch"))["last"] or 0
        Alignment.objects.filter(Among("pk", new)).update(batch=last + 1)
        step.report(pairs=0)
        step.report(**{_REPORTED_AS[SentencePair.Standing(standing)]: count for standing, count in counts.items()})
