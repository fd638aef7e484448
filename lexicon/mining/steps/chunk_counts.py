"""Steps that store each changed chunk, and work out what it adds to the corpus's counts or takes from them."""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any, NamedTuple

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Hashes
from extraction.arrays.shares import rows_by_share
from extraction.arrays.threads import side_by_side
from extraction.candidates.occurrences import nested_phrases
from extraction.candidates.projection import with_projected_terms
from extraction.candidates.terms import TermCounts
from extraction.chunks import Bitext, keep_pairs, link, with_terms_found_again
from extraction.phrases import Phrases, count_phrases, extract_phrases
from extraction.word_alignment.model import AlignerCounts
from lexicon.mining.models import Chunk
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.artifacts import LinkChanges, TermChanges
from lexicon.mining.steps.stored_text import chunk_writer, load_chunk, pair_ids, pair_rows
from lexicon.mining.steps.word_alignment import tagged_chunk
from lexicon.mining.steps.workspace import Workspace, mining_step


class _Difference(NamedTuple):
    words: AlignerCounts
    phrases: Phrases
    terms: TermCounts
    affected: Hashes
    nested: Hashes


@mining_step("mining.count_chunk")
def count_new_chunk(workspace: Workspace, chunk_id: int, shares: int, row_shares: int) -> None:
    sources, targets, documents = zip(
        *pair_rows(pair_ids(chunk_id).tolist(), "source", "target", "document"), strict=True
    )
    bitext = tagged_chunk(workspace, chunk_id, np.array(documents))
    links = artifacts.FINAL_LINKS.file(workspace.run, part=chunk_id)
    text = link(bitext, links)
    bitext = with_projected_terms(bitext, text, sources, workspace.corpus.source_language)
    parts: list[Callable[[], Any]] = [
        partial(extract_phrases, bitext, text, sources, targets),
        partial(chunk_writer, chunk_id, bitext, links),
        partial(AlignerCounts.of, bitext.source, bitext.target, links),
        partial(TermCounts.of, bitext),
        partial(nested_phrases, bitext),
    ]
    threads = workspace.threads(workspace.chunks().filter(run=workspace.run).count())
    phrases, write, words, terms, (nested, _) = side_by_side(call, parts, threads)
    _save(workspace, chunk_id, _Difference(words, phrases, terms, bitext.term_hashes, nested), shares, row_shares)
    with workspace.commit():
        write()


@mining_step("mining.revise_chunk")
def revise_chunk(
    workspace: Workspace, old_id: int, chunk_id: int, find_terms: bool, shares: int, row_shares: int
) -> None:
    """Replace an old chunk by one without the pairs that have gone, and with the terms that the lexicon now knows."""
    (old, old_links), chunk = load_chunk(old_id), Chunk.objects.filter(pk=chunk_id)
    staying = np.isin(old.pair_ids, pair_ids(chunk_id))
    bitext, links = keep_pairs(old, old_links, staying)
    rows = pair_rows(bitext.pair_ids.tolist(), "source", "target")
    sources, targets = [row[0] for row in rows], [row[1] for row in rows]
    if find_terms:
        language = workspace.corpus.source_language
        bitext = with_terms_found_again(bitext, sources, language, artifacts.LEXICON.file(workspace.run).known)
        bitext = with_projected_terms(bitext, link(bitext, links), sources, language)
    occurrences = PairCounts.total([_occurrences(bitext), _occurrences(old).negated()])
    if staying.all() and not len(occurrences.counts):
        with workspace.commit():
            chunk.delete()
        return
    gone, gone_links = keep_pairs(old, old_links, ~staying)
    # The text of what has gone is no longer there, and is not needed to subtract it.
    old_counts = count_phrases(old, link(old, old_links)).negated()
    blank = [""] * len(old_counts.counts)
    phrases = extract_phrases(bitext, link(bitext, links), sources, targets)
    difference = _Difference(
        AlignerCounts.of(gone.source, gone.target, gone_links).negated(),
        Phrases.total([phrases, Phrases(old_counts, blank, blank)]),
        TermCounts.total([TermCounts.of(bitext), TermCounts.of(old).negated()]),
        occurrences.sources,
        PairCounts.total([_nested(bitext), _nested(old).negated()]).sources,
    )
    _save(workspace, chunk_id, difference, shares, row_shares)
    write = chunk_writer(chunk_id, bitext, links) if staying.any() else chunk.delete
    with workspace.commit():
        Chunk.objects.filter(pk=old_id).update(retired_in=workspace.run)
        write()


def _occurrences(bitext: Bitext) -> PairCounts:
    return PairCounts.tally(
        bitext.term_hashes[bitext.terms.form_ids], bitext.pair_ids[bitext.pairs_at(bitext.terms.firsts)]
    )


def _nested(bitext: Bitext) -> PairCounts:
    phrases, places = nested_phrases(bitext)
    return PairCounts.tally(phrases, bitext.pair_ids[bitext.pairs_at(places[:, 0])])


def _save(workspace: Workspace, chunk_id: int, difference: _Difference, shares: int, row_shares: int) -> None:
    """A piece for each step that adds up a share."""
    words, phrases, terms, affected, nested = difference
    splits = (rows_by_share(hashes, shares) for hashes in (phrases.counts.sources, terms.hashes, affected))
    for share, (counts, *rows) in enumerate(zip(words.split(shares), *splits, strict=True)):
        where = {"share": share, "part": chunk_id}
        workspace.save(artifacts.LINK_CHANGES, LinkChanges(counts, phrases.counts.where(rows[0])), **where)
        workspace.save(artifacts.TERM_CHANGES, TermChanges(terms.at(rows[1]), affected[rows[2]]), **where)
    for share, ours in enumerate(rows_by_share(phrases.counts.keys(), row_shares)):
        workspace.save(artifacts.PHRASE_CHANGES, phrases.at(ours), share=share, part=chunk_id)
    if not workspace.run.rescores_all:
        workspace.save(artifacts.CHANGED_NESTED, np.unique(nested), part=chunk_id)
