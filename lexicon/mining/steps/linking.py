"""Steps that tokenise new chunks and align their words."""

from collections.abc import Sequence

from extraction.bitext import Segment, analyse
from extraction.candidates.terms import TermCounts
from extraction.hashing import extend
from extraction.packing import pack
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts
from lexicon.jobs.steps import Task
from lexicon.mining.models import WordLinks
from lexicon.mining.run_files import LEXICON
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.workspace import Workspace, load_bitext, load_links, pair_rows, run_step, unpack_ids


@run_step
def tokenise_chunk(workspace: Workspace, chunk_id: int) -> None:
    corpus, chunk = workspace.corpus, WordLinks.objects.filter(pk=chunk_id)
    ids = unpack_ids(chunk.values_list("pair_ids", flat=True).get()).tolist()
    rows = pair_rows(ids, "source", "target", "document_id")
    segments = [Segment(pair_id, *row) for pair_id, row in zip(ids, rows, strict=True)]
    bitext = analyse(
        segments, corpus.source_language, corpus.target_language, workspace.load(LEXICON, LexiconState).known
    )
    packed = {"bitext": pack(bitext), "terms": pack(TermCounts.of(bitext))}
    with workspace.commit():
        chunk.update(**packed)


def linking_stages(workspace: Workspace, chunk_ids: Sequence[int]) -> list[list[Task]]:
    """The leading chunk is aligned alone and for longest, so most of the others are tokenised meanwhile."""
    tokenising = [workspace.task(tokenise_chunk, "Tokenising", chunk_id=chunk_id) for chunk_id in chunk_ids]
    leading, *later = alignment_stages(workspace, chunk_ids)
    return [tokenising[:2], leading + tokenising[2:], *later]


def alignment_stages(workspace: Workspace, chunk_ids: Sequence[int]) -> list[list[Task]]:
    """The first chunk leads; the others start from its counts; then each goes over its links with the counts of all."""
    waves = [chunk_ids[:1], chunk_ids[1:], chunk_ids] if len(chunk_ids) > 1 else [chunk_ids]
    stages = []
    for wave, members in enumerate(waves):
        if wave:
            stages.append([workspace.task(merge_wave, "Aligning words", wave=wave)])
        stages.append(
            [
                workspace.task(
                    align_chunk,
                    "Aligning words",
                    chunk_id=chunk_id,
                    number=number,
                    wave=wave,
                    last=wave + 1 == len(waves),
                )
                for number, chunk_id in enumerate(members)
            ]
        )
    return stages


@run_step
def align_chunk(workspace: Workspace, chunk_id: int, number: int, wave: int, last: bool) -> None:
    bitext = load_bitext(chunk_id)
    others = workspace.load(f"merged-{wave}", AlignerCounts) if wave else workspace.previous_model().words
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
        workspace.save(f"first-links-{chunk_id}", AlignerCounts.of(bitext.source, bitext.target, links))
    packed = pack(links)
    with workspace.commit():
        WordLinks.objects.filter(pk=chunk_id).update(links=packed)


@run_step
def merge_wave(workspace: Workspace, wave: int) -> None:
    parts = [workspace.previous_model().words, *workspace.load_all("first-links-", AlignerCounts)]
    workspace.save(f"merged-{wave}", AlignerCounts.total(parts))
