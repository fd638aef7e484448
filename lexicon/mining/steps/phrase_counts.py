"""Steps that add the changed chunks' links and phrases to the corpus's counts, a share each."""

from extraction.arrays.counts import PairCounts
from extraction.arrays.shares import Share
from extraction.candidates.evidence.association import LinkCounts
from extraction.phrases import Phrases
from extraction.word_alignment.model import AlignerCounts
from lexicon.batching import batches
from lexicon.database import Among, bulk_insert
from lexicon.mining.models import PhrasePair
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.workspace import Workspace, mining_step


@mining_step("mining.add_up")
def add_up(workspace: Workspace, number: int, shares: int) -> None:
    share, previous = Share(number, shares), workspace.predecessor()
    changes = list(artifacts.LINK_CHANGES.files(workspace.run, share=number))
    old_words = [counts.part(share) for counts in artifacts.WORD_COUNTS.overlapping(previous, share)]
    words = AlignerCounts.total([*old_words, *(change.words for change in changes)])
    workspace.save(artifacts.WORD_COUNTS, words, share=number)
    workspace.save(artifacts.LINK_COUNTS, LinkCounts.of(words), share=number)
    old = [counts.where(share.holds(counts.sources)) for counts in artifacts.PHRASE_COUNTS.overlapping(previous, share)]
    workspace.save(artifacts.PHRASE_COUNTS, PairCounts.total([*old, *(one.phrases for one in changes)]), share=number)


@mining_step("mining.store_phrases")
def store_phrases(workspace: Workspace, share: int) -> None:
    """Bring the table's rows up to date for one share of the pairs' hashes, which no other step writes."""
    run, changes = workspace.run, Phrases.total(list(artifacts.PHRASE_CHANGES.files(workspace.run, share=share)))
    keys, counts = changes.counts.keys().tolist(), changes.counts
    columns = counts.sources.tolist(), changes.sources, changes.targets, counts.counts.tolist()
    rows = dict(zip(keys, zip(*columns, strict=True), strict=True))
    stored, replaced = PhrasePair.objects.filter(corpus=workspace.corpus, retired_in=None), []
    for batch in batches([] if run.rebuild else keys, 5000):
        for pk, key, source, target, count in stored.filter(Among("pair_hash", batch)).values_list(
            "pk", "pair_hash", "source", "target", "count"
        ):
            rows[key] = rows[key][0], source, target, rows[key][3] + count
            replaced.append(pk)
    with workspace.commit():
        if run.rebuild and share == 0:
            stored.filter(run__lt=run.pk).update(retired_in=run)
        workspace.retire(PhrasePair, replaced)
        bulk_insert(
            PhrasePair,
            ["corpus", "run", "pair_hash", "source_hash", "source", "target", "count"],
            ((run.corpus_id, run.pk, key, *row) for key in sorted(rows) if (row := rows[key])[3]),
        )
