"""The first step of a run: it compares the pairs that count with those already mined, and lays out the other steps."""

import math
from dataclasses import dataclass

import numpy as np
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.db.models.functions import Length

from extraction.candidates.terms import TermCounts
from extraction.hashing import Array, hash_strings
from extraction.languages import MINED_LANGUAGES, TOKENISER_VERSION, base_language, identity_key
from extraction.packing import unpack_lazily
from lexicon.corpora.models import Corpus, SentencePair
from lexicon.corpora.pairs import counted_pairs
from lexicon.database import joined_ids
from lexicon.errors import UserError
from lexicon.jobs.steps import RunningStep, Task
from lexicon.mining.models import Method, Run, Validator, WordLinks
from lexicon.mining.run_files import LEXICON, MODEL, discard_unpublished
from lexicon.mining.steps import counting, linking, publishing, touching
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.workspace import Workspace, load_file, pack_ids, run_step, unpack_ids
from lexicon.mining.validators import parameters_of, validator_in_use
from lexicon.termbase.evidence import latest_changeset

# Changing either changes results, which is why neither is a setting.
CHUNK_CHARACTERS = 5_000_000
SEED = 0


@dataclass(frozen=True)
class _Work:
    new_chunks: list[Array]  # The pair ids of each.
    revised: dict[int, Array]  # For each old chunk that changes, the ids that leave it.
    find_terms_again: bool


def plan_run(step: RunningStep, corpus_id: int, method: str | None, rebuild: bool, validator_id: int | None) -> None:
    corpus = Corpus.objects.select_related("lexicon").get(pk=corpus_id)
    for language in corpus.source_language, corpus.target_language:
        if base_language(language) not in MINED_LANGUAGES:
            raise UserError(
                f"Terms cannot be mined in {language}. The mined languages are {', '.join(MINED_LANGUAGES)}."
            )
    discard_unpublished(corpus)
    previous = corpus.runs.published().order_by("pk").last()
    chosen = Validator.objects.get(pk=validator_id) if validator_id else None
    method = method or (chosen.method if chosen else previous.method if previous else Method.WIDE)
    validator = chosen or validator_in_use(corpus.lexicon, method)
    parameters = parameters_of(validator, method)
    digest = parameters.digest()
    rebuild = rebuild or not _can_continue(corpus, previous)
    with step.commit():
        run = Run.objects.create(
            corpus=corpus,
            job=step.job,
            method=method,
            seed=SEED,
            validator=validator,
            validator_digest=digest,
            feature_names=parameters.features,
            changeset=latest_changeset(corpus.lexicon),
            rebuild=rebuild,
            rescores_all=rebuild or previous is None or previous.validator_digest != digest,
        )
        step.then([Workspace(step, run).task(plan_chunks, "Planning the chunks")])


def _can_continue(corpus: Corpus, previous: Run | None) -> bool:
    if previous is None or corpus.tokeniser_version != TOKENISER_VERSION:
        return False
    # A database restored without its files still has everything that they were computed from.
    paths = previous.files.filter(name__in=[MODEL, LEXICON]).values_list("path", flat=True)
    return sum(default_storage.exists(path) for path in paths) == 2


@run_step
def plan_chunks(workspace: Workspace) -> None:
    run, previous = workspace.run, workspace.previous_run()
    state = LexiconState.read(workspace.corpus, run.changeset)
    before = state if run.rebuild or previous is None else load_file(previous, LEXICON, LexiconState)
    work = _work_to_do(workspace, _needs_new_spans(workspace, before, state))
    workspace.step.report(new_terms=0, newly_validated=0, no_longer_validated=0, changed_translations=0)
    if not (work.new_chunks or work.revised or run.rescores_all or state != before):
        with workspace.step.commit():
            run.delete()
        return
    workspace.save(LEXICON, state)
    with workspace.commit():
        if run.rebuild:
            workspace.chunks().update(retired_in=run)
        run.pairs_added, run.pairs_removed = sum(map(len, work.new_chunks)), sum(map(len, work.revised.values()))
        run.save()
        workspace.step.then(*_stages(workspace, work))


def _needs_new_spans(workspace: Workspace, before: LexiconState, state: LexiconState) -> bool:
    """Most new entries were mined, and so are spans already. Others mean a new look at the old text."""
    if set(before.known) - set(state.known):
        return True
    keys = [identity_key(term, workspace.corpus.source_language) for term in set(state.known) - set(before.known)]
    missing = hash_strings(keys)
    for packed in workspace.chunks().values_list("terms", flat=True).iterator(1) if keys else ():
        missing = np.setdiff1d(missing, unpack_lazily(TermCounts, packed).hashes)
    return len(missing) > 0


def _work_to_do(workspace: Workspace, find_terms_again: bool) -> _Work:
    pairs = counted_pairs(workspace.corpus)
    ids = np.fromstring(joined_ids(pairs), np.int64, sep=",")
    old = [] if workspace.run.rebuild else workspace.chunks().values_list("pk", "pair_ids")
    mined = {chunk_id: unpack_ids(packed) for chunk_id, packed in old}
    all_mined = np.concatenate([ids[:0], *mined.values()])
    gone, new = all_mined[~np.isin(all_mined, ids)], ids[~np.isin(ids, all_mined)]
    leaving = {chunk_id: held[np.isin(held, gone)] for chunk_id, held in mined.items()}
    revised = {chunk_id: pairs for chunk_id, pairs in leaving.items() if len(pairs) or find_terms_again}
    return _Work(_cut(pairs, new), revised, find_terms_again)


def _cut(pairs: QuerySet[SentencePair], new: Array) -> list[Array]:
    if not len(new):
        return []
    rows = pairs.filter(pk__gte=new.min()).values_list("pk", Length("source") + Length("target"))
    table = np.fromiter(rows.iterator(20_000), np.dtype((np.int64, 2)))
    ids, sizes = table[np.isin(table[:, 0], new)].T
    ends = np.cumsum(sizes)
    count = math.ceil(ends[-1] / CHUNK_CHARACTERS)
    return [
        chunk for chunk in np.split(ids, np.searchsorted(ends, ends[-1] * np.arange(1, count) / count)) if len(chunk)
    ]


def _stages(workspace: Workspace, work: _Work) -> list[list[Task]]:
    def new_row(ids: Array) -> int:
        return WordLinks.objects.create(
            corpus=workspace.corpus, run=workspace.run, pair_count=len(ids), pair_ids=pack_ids(ids)
        ).pk

    # Every row is made here, so that the order of chunks does not depend on which worker finishes first.
    revising = []
    for old_id, leaving in work.revised.items():
        held = unpack_ids(WordLinks.objects.values_list("pair_ids", flat=True).get(pk=old_id))
        revising.append({"old_id": old_id, "chunk_id": new_row(held[~np.isin(held, leaving)])})
    new = [new_row(ids) for ids in work.new_chunks]
    ranges = min(64, 2 * len(new) + len(revising) + 1)
    task = workspace.task
    return [
        *linking.linking_stages(workspace, new),
        [task(counting.count_new_chunk, "Extracting phrases", chunk_id=chunk_id, ranges=ranges) for chunk_id in new]
        + [
            task(counting.revise_chunk, "Revising old text", **ids, find_terms=work.find_terms_again, ranges=ranges)
            for ids in revising
        ],
        [task(touching.find_touched, "Adding up the counts", new_chunk_ids=new, only_adds=not revising, ranges=ranges)],
        [task(publishing.publish, "Publishing the run")],
        [task(publishing.archive_candidates, "Tidying up"), task(publishing.drop_old_phrases, "Tidying up")],
        [task(publishing.tidy, "Tidying up")],
    ]
