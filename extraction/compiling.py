"""Compiles every kernel by running it on a few words. The parts share little, so each gets a process of its own."""

import os
import subprocess
import sys
from collections.abc import Callable

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.kernels import compiling_command, compiling_environment
from extraction.arrays.threads import side_by_side
from extraction.blocks import Excerpt
from extraction.candidates import pool, ranking
from extraction.candidates.evidence import gathering, presence
from extraction.candidates.evidence.association import Associations
from extraction.candidates.projection import with_projected_terms
from extraction.candidates.proposals import paper, wide
from extraction.candidates.proposals.shortlist import Shortlist, shortlist
from extraction.candidates.terms import SoughtTerms, TermCounts, Terms
from extraction.chunks import Segment, analyse, link
from extraction.phrases import count_phrases
from extraction.word_alignment.aligner import align
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts

_SENTENCES = ["半導体装置の基板を冷却する。", "基板10は電極20を備える。", "電極を形成した。"]
_NO_LINKS = Associations(np.zeros(0, np.int64), np.zeros(0, np.int64), *np.zeros((3, 0), np.float32))


def _text() -> tuple[Excerpt, SoughtTerms, Shortlist]:
    bitext = analyse([Segment(n, sentence, sentence) for n, sentence in enumerate(_SENTENCES)], "ja", "ja")
    terms = Terms.among(TermCounts.of(bitext)).sought()
    links = DirectedLinks(*np.zeros((2, len(bitext.source.ids)), np.int16))
    return Excerpt(bitext, links), terms, shortlist(terms, PairCounts.tally(terms.hashes, terms.phrases), 1, 0)


def _evidence() -> None:
    excerpt, _, listed = _text()
    gathering.gather(excerpt, listed, _NO_LINKS, [PairCounts.empty()], ranked=False)


def _sentences() -> None:
    from extraction.sentence_alignment import align_documents

    for count in 3, 400:  # A long text is searched within a band.
        sentences = [f"{_SENTENCES[n % 3]} {n}" for n in range(count)]
        align_documents([[(sentences, sentences)]])


def _words() -> None:
    (bitext, _), _, _ = _text()
    links = align(bitext.source, bitext.target, alike=bitext.alike, others=AlignerCounts.total([]), sweeps=1, seed=0)
    AlignerCounts.of(bitext.source, bitext.target, links)


def _proposals() -> None:
    excerpt, terms, listed = _text()
    wide.propose(excerpt, terms, _NO_LINKS)
    paper.propose(excerpt, terms, [PairCounts.empty()])
    usage, scores = presence.count_presence([excerpt], listed).documents, np.ones(len(listed.targets))
    containers = pool.containers_among(listed.offsets, [""] * len(scores))
    ranking.attest(listed.offsets, usage, scores, scores > 0, containers, scores)


def _phrases() -> None:
    (bitext, links), _, _ = _text()
    text = link(bitext, links)
    count_phrases(with_projected_terms(bitext, text, _SENTENCES, "ja"), text)


# The longest first.
PARTS: dict[str, Callable[[], None]] = {
    part.__name__[1:]: part for part in (_evidence, _sentences, _words, _proposals, _phrases)
}


def compile_all() -> bool:
    """Whether all went well. What is compiled already is only loaded."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    commands = map(compiling_command, PARTS)
    return not any(side_by_side(lambda line: subprocess.call(line, env=compiling_environment()), commands, cores))


if __name__ == "__main__":
    sys.exit(PARTS[sys.argv[1]]() if sys.argv[1:] else not compile_all())
