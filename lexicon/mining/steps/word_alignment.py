"""Steps that tokenise new chunks and align their words."""

from extraction.arrays.hashing import extend
from extraction.arrays.packing import pack
from extraction.chunks import Segment, analyse
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts
from lexicon.mining.models import Chunk
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.workspace import Workspace, load_bitext, load_links, mining_step, pair_rows, unpack_ids


@mining_step("mining.tokenise", "Tokenising")
def tokenise_chunk(workspace: Workspace, chunk_id: int) -> None:
    corpus, chunk = workspace.corpus, Chunk.objects.filter(pk=chunk_id)
    ids = unpack_ids(chunk.values_list("pair_ids", flat=True).get()).tolist()
    rows = pair_rows(ids, "source", "target", "document_id")
    segments = [Segment(pair_id, *row) for pair_id, row in zip(ids, rows, strict=True)]
    bitext = analyse(segments, corpus.source_language, corpus.target_language, workspace.load(artifacts.LEXICON).known)
    packed = pack(bitext)
    with workspace.commit():
        chunk.update(bitext=packed)


@mining_step("mining.align_words", "Aligning words")
def align_chunk(workspace: Workspace, chunk_id: int, number: int, wave: int, last: bool) -> None:
    bitext = load_bitext(chunk_id)
    others = workspace.load(artifacts.WAVE_COUNTS, share=wave) if wave else workspace.previous_model().words
    start: DirectedLinks | None = load_links(chunk_id) if wave and last else None
    # The more text the counts rest on, the sooner the links settle.
    in_hand = workspace.chunks() if wave else workspace.chunks().filter(pk__lte=chunk_id)
    links = align(
        bitext.source,
        bitext.target,
        alike=bitext.alike,
        others=others,
        sweeps=sweeps_for(sum(in_hand.values_list("pair_count", flat=True))),
        seed=extend(extend(workspace.run.seed, wave), number),
        start=start,
    )
    if not last:
        workspace.save(artifacts.FIRST_LINKS, AlignerCounts.of(bitext.source, bitext.target, links), part=chunk_id)
    packed = pack(links)
    with workspace.commit():
        Chunk.objects.filter(pk=chunk_id).update(links=packed)


@mining_step("mining.merge_wave", "Aligning words")
def merge_wave(workspace: Workspace, wave: int) -> None:
    parts = [workspace.previous_model().words, *workspace.load_parts(artifacts.FIRST_LINKS)]
    workspace.save(artifacts.WAVE_COUNTS, AlignerCounts.total(parts), share=wave)
