"""Steps that work out what each changed chunk adds to the counts or takes from them, and store the new totals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extraction.bitext import Bitext, keep_pairs, link, with_terms_found_again
from extraction.candidates.terms import TermCounts, Terms, nested_phrases
from extraction.counts import PairCounts
from extraction.hashing import Hashes, build_index, find_all, hash_pairs, positions_in
from extraction.methods import Knowledge
from extraction.packing import pack, unpack
from extraction.phrases import Phrases, count_phrases, extract_phrases
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts
from lexicon.corpora.batching import batches
from lexicon.database import bulk_insert
from lexicon.mining.models import Candidate, PhrasePair, WordLinks
from lexicon.mining.run_files import LEXICON, MODEL
from lexicon.mining.steps import scoring
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.workspace import (
    Model,
    Workspace,
    load_bitext,
    load_file,
    load_links,
    pair_rows,
    run_step,
    unpack_ids,
)


@dataclass(frozen=True)
class _Difference(Model):
    touched: Hashes  # Terms whose evidence has changed,
    nested: Hashes  # and phrases inside them, which may be terms elsewhere.


@run_step
def count_new_chunk(workspace: Workspace, chunk_id: int, ranges: int) -> None:
    bitext, links = load_bitext(chunk_id), load_links(chunk_id)
    words = AlignerCounts.of(bitext.source, bitext.target, links)
    _save_difference(
        workspace, chunk_id, ranges, words, _phrases(bitext, links), bitext.term_hashes, nested_phrases(bitext)[0]
    )


@run_step
def revise_chunk(workspace: Workspace, old_id: int, chunk_id: int, find_terms: bool, ranges: int) -> None:
    """Replace an old chunk by one without the pairs that have gone, and with the terms that the lexicon now knows."""
    old, old_links, chunk = load_bitext(old_id), load_links(old_id), WordLinks.objects.filter(pk=chunk_id)
    staying = np.isin(old.pair_ids, unpack_ids(chunk.values_list("pair_ids", flat=True).get()))
    bitext, links = keep_pairs(old, old_links, staying)
    if find_terms:
        sources = [source for (source,) in pair_rows(bitext.pair_ids.tolist(), "source")]
        known = workspace.load(LEXICON, LexiconState).known
        bitext = with_terms_found_again(bitext, sources, workspace.corpus.source_language, known)
    occurrences = PairCounts.total([_occurrences(bitext), _occurrences(old).negated()])
    if staying.all() and not len(occurrences.counts):
        with workspace.commit():
            chunk.delete()
        return
    gone, gone_links = keep_pairs(old, old_links, ~staying)
    words = AlignerCounts.of(gone.source, gone.target, gone_links).negated()
    # The text of what has gone is no longer there, and is not needed to subtract it.
    old_counts = count_phrases(old, link(old, old_links)).negated()
    blank = [""] * len(old_counts.counts)
    phrases = Phrases.total([_phrases(bitext, links), Phrases(old_counts, blank, blank)])
    nested = PairCounts.total([_nested(bitext), _nested(old).negated()])
    _save_difference(workspace, chunk_id, ranges, words, phrases, occurrences.sources, nested.sources)
    packed = {"bitext": pack(bitext), "terms": pack(TermCounts.of(bitext)), "links": pack(links)}
    with workspace.commit():
        WordLinks.objects.filter(pk=old_id).update(retired_in=workspace.run)
        chunk.update(**packed) if staying.any() else chunk.delete()


def _occurrences(bitext: Bitext) -> PairCounts:
    return PairCounts.tally(bitext.term_hashes[bitext.terms.form_ids], bitext.pair_ids[bitext.term_pairs()])


def _nested(bitext: Bitext) -> PairCounts:
    phrases, places = nested_phrases(bitext)
    return PairCounts.tally(phrases, bitext.pair_ids[places[:, 0]])


def _phrases(bitext: Bitext, links: DirectedLinks) -> Phrases:
    rows = pair_rows(bitext.pair_ids.tolist(), "source", "target")
    return extract_phrases(bitext, link(bitext, links), [row[0] for row in rows], [row[1] for row in rows])


def _save_difference(
    workspace: Workspace,
    chunk_id: int,
    ranges: int,
    words: AlignerCounts,
    phrases: Phrases,
    touched: Hashes,
    nested: Hashes,
) -> None:
    workspace.save(f"difference-{chunk_id:020}", _Difference(words, phrases.counts, touched, np.unique(nested)))
    for number in range(ranges):
        workspace.save(f"phrases-{number}-{chunk_id:020}", phrases.where(phrases.counts.sources % ranges == number))


@run_step
def add_up(workspace: Workspace, ranges: int) -> None:
    differences = workspace.load_all("difference-", _Difference)
    parts = [workspace.previous_model(), *differences]
    model = Model(AlignerCounts.total([part.words for part in parts]), PairCounts.total(part.phrases for part in parts))
    workspace.save(MODEL, model)
    workspace.save(scoring.KNOWLEDGE, Knowledge.of(model.words, model.phrases))

    chunks = {pk: unpack(TermCounts, terms) for pk, terms in workspace.chunks().values_list("pk", "terms")}
    touched = _touched_terms(workspace, list(chunks.values()), differences)
    stopped = set(workspace.load(LEXICON, LexiconState).stopped)
    terms = Terms.total(list(chunks.values()), touched, without=stopped)
    stages = scoring.plan_scoring(workspace, terms, touched, list(chunks))
    if differences or workspace.run.rebuild:
        stages[0] += [workspace.task(store_phrases, "Storing phrases", number=n) for n in range(ranges)]
    workspace.step.then(*stages)


def _touched_terms(workspace: Workspace, chunks: Sequence[TermCounts], differences: Sequence[_Difference]) -> Hashes:
    touched = [np.zeros(0, np.int64), *(difference.touched for difference in differences)]
    previous = workspace.previous_run()
    if workspace.run.rescores_all or previous is None:
        stored = Candidate.objects.filter(corpus=workspace.corpus, retired_in=None).values_list("term_hash", flat=True)
        touched += [np.fromiter(stored.iterator(20_000), np.int64), *(chunk.hashes for chunk in chunks)]
    else:
        nested = build_index(np.concatenate([touched[0], *(difference.nested for difference in differences)]))
        touched += [chunk.hashes[find_all(nested, chunk.phrases) >= 0] for chunk in chunks]
        state, before = workspace.load(LEXICON, LexiconState), load_file(previous, LEXICON, LexiconState)
        if state != before:
            touched.append(state.terms_affected_since(before, Terms.total(chunks)))
    return np.unique(np.concatenate(touched))


@run_step
def store_phrases(workspace: Workspace, number: int) -> None:
    """Bring the table's rows up to date for one share of the source phrases, which no other step writes."""
    run = workspace.run
    changes = Phrases.total(workspace.load_all(f"phrases-{number}-", Phrases))
    old = _stored_phrases(workspace, changes.counts) if not run.rebuild else []
    if old:
        _, sources, targets, old_counts, source_texts, target_texts = zip(*old, strict=True)
        stored = PairCounts(np.array(sources), np.array(targets), np.array(old_counts, np.int32))
        changes = Phrases.total([Phrases(stored, list(source_texts), list(target_texts)), changes])
    counts = changes.counts
    columns = counts.sources.tolist(), counts.targets.tolist(), changes.sources, changes.targets, counts.counts.tolist()
    rows = sorted((run.corpus_id, run.pk, *row) for row in zip(*columns, strict=True))
    with workspace.commit():
        if run.rebuild and number == 0:
            PhrasePair.objects.filter(corpus=workspace.corpus, run__lt=run.pk, retired_in=None).update(retired_in=run)
        for batch in batches([row[0] for row in old], 5000):
            PhrasePair.objects.filter(pk__in=batch).update(retired_in=run)
        bulk_insert(PhrasePair, ["corpus", "run", "source_hash", "target_hash", "source", "target", "count"], rows)


def _stored_phrases(workspace: Workspace, changes: PairCounts) -> list[tuple[int, int, int, int, str, str]]:
    stored = PhrasePair.objects.filter(corpus=workspace.corpus, retired_in=None)
    columns = "pk", "source_hash", "target_hash", "count", "source", "target"
    rows = [
        row
        for batch in batches(np.unique(changes.sources).tolist(), 5000)
        for row in stored.filter(source_hash__in=batch).values_list(*columns)
    ]
    keys = hash_pairs(np.array([row[1] for row in rows], np.int64), np.array([row[2] for row in rows], np.int64))
    return [rows[number] for number in np.flatnonzero(positions_in(changes.keys(), keys) >= 0)]
