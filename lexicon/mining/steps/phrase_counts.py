"""Steps that work out what each changed chunk adds to the counts or takes from them, and store the new totals."""

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Hashes
from extraction.arrays.packing import pack
from extraction.candidates.projection import with_projected_terms
from extraction.candidates.terms import TermCounts, nested_phrases
from extraction.chunks import Bitext, keep_pairs, link, with_terms_found_again
from extraction.methods import PAPER, Knowledge
from extraction.phrases import Phrases, count_phrases, extract_phrases
from extraction.word_alignment.model import AlignerCounts
from lexicon.batching import batches
from lexicon.database import Among, bulk_insert
from lexicon.mining.models import Chunk, PhrasePair
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.artifacts import ChangedTerms, Model
from lexicon.mining.steps.workspace import Workspace, load_bitext, load_links, mining_step, pair_rows, unpack_ids


@mining_step("mining.count_chunk", "Extracting phrases")
def count_new_chunk(workspace: Workspace, chunk_id: int, shares: int) -> None:
    bitext, links = load_bitext(chunk_id), load_links(chunk_id)
    words = AlignerCounts.of(bitext.source, bitext.target, links)
    text, (sources, targets) = link(bitext, links), _texts(bitext)
    bitext = with_projected_terms(bitext, text, sources, workspace.corpus.source_language)
    phrases = extract_phrases(bitext, text, sources, targets)
    _save_difference(workspace, chunk_id, shares, words, phrases, bitext.term_hashes, nested_phrases(bitext)[0])
    packed = {"bitext": pack(bitext), "terms": pack(TermCounts.of(bitext))}
    with workspace.commit():
        Chunk.objects.filter(pk=chunk_id).update(**packed)


@mining_step("mining.revise_chunk", "Revising old text")
def revise_chunk(workspace: Workspace, old_id: int, chunk_id: int, find_terms: bool, shares: int) -> None:
    """Replace an old chunk by one without the pairs that have gone, and with the terms that the lexicon now knows."""
    old, old_links, chunk = load_bitext(old_id), load_links(old_id), Chunk.objects.filter(pk=chunk_id)
    staying = np.isin(old.pair_ids, unpack_ids(chunk.values_list("pair_ids", flat=True).get()))
    bitext, links = keep_pairs(old, old_links, staying)
    if find_terms:
        (sources, _), language = _texts(bitext), workspace.corpus.source_language
        bitext = with_terms_found_again(bitext, sources, language, workspace.load(artifacts.LEXICON).known)
        bitext = with_projected_terms(bitext, link(bitext, links), sources, language)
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
    phrases = Phrases.total(
        [extract_phrases(bitext, link(bitext, links), *_texts(bitext)), Phrases(old_counts, blank, blank)]
    )
    nested = PairCounts.total([_nested(bitext), _nested(old).negated()])
    _save_difference(workspace, chunk_id, shares, words, phrases, occurrences.sources, nested.sources)
    packed = {"bitext": pack(bitext), "terms": pack(TermCounts.of(bitext)), "links": pack(links)}
    with workspace.commit():
        Chunk.objects.filter(pk=old_id).update(retired_in=workspace.run)
        chunk.update(**packed) if staying.any() else chunk.delete()


def _occurrences(bitext: Bitext) -> PairCounts:
    return PairCounts.tally(
        bitext.term_hashes[bitext.terms.form_ids], bitext.pair_ids[bitext.pairs_at(bitext.terms.firsts)]
    )


def _nested(bitext: Bitext) -> PairCounts:
    phrases, places = nested_phrases(bitext)
    return PairCounts.tally(phrases, bitext.pair_ids[bitext.pairs_at(places[:, 0])])


def _texts(bitext: Bitext) -> tuple[list[str], list[str]]:
    rows = pair_rows(bitext.pair_ids.tolist(), "source", "target")
    return [row[0] for row in rows], [row[1] for row in rows]


def _save_difference(
    workspace: Workspace,
    chunk_id: int,
    shares: int,
    words: AlignerCounts,
    phrases: Phrases,
    changed: Hashes,
    nested: Hashes,
) -> None:
    workspace.save(artifacts.MODEL_CHANGES, Model(words, phrases.counts), part=chunk_id)
    workspace.save(artifacts.CHANGED_TERMS, ChangedTerms(changed, np.unique(nested)), part=chunk_id)
    # Each share is one stretch of the table's index.
    share_of = (phrases.counts.keys().view(np.uint64) >> 48) * shares >> 16
    for share in range(shares):
        workspace.save(artifacts.PHRASE_CHANGES, phrases.where(share_of == share), share=share, part=chunk_id)


@mining_step("mining.add_up", "Adding up the counts")
def add_up(workspace: Workspace) -> None:
    parts = [workspace.previous_model(), *workspace.load_parts(artifacts.MODEL_CHANGES)]
    model = Model(AlignerCounts.total([part.words for part in parts]), PairCounts.total(part.phrases for part in parts))
    workspace.save(artifacts.MODEL, model)
    workspace.save(artifacts.KNOWLEDGE, Knowledge.of(model.words, model.phrases, ranked=workspace.run.method == PAPER))


@mining_step("mining.store_phrases", "Adding up the counts")
def store_phrases(workspace: Workspace, share: int) -> None:
    """Bring the table's rows up to date for one share of the pairs' hashes, which no other step writes."""
    run, changes = workspace.run, Phrases.total(workspace.load_parts(artifacts.PHRASE_CHANGES, share=share))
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
            ((run.corpus_id, run.pk, key, *row) for key, row in rows.items() if row[3]),
        )
