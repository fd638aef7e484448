"""What the steps of one run share: its files in the storage, and its chunks of text."""

import functools
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, cast

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet

from extraction.arrays.counts import PairCounts
from extraction.arrays.packing import pack, unpack
from extraction.chunks import Bitext, Chunks
from extraction.languages import TOKENISER_VERSION
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts
from lexicon.batching import batches
from lexicon.corpora.models import SentencePair
from lexicon.database import Among, read_bytes
from lexicon.jobs.registry import Registered, Task, job_step
from lexicon.jobs.steps import RunningStep
from lexicon.mining.models import Chunk, Run, RunFile, RunResult
from lexicon.mining.run_files import folder_of
from lexicon.mining.runs import start_run
from lexicon.mining.steps.artifacts import MODEL, Artifact, Model, Stored

_Arguments = ParamSpec("_Arguments")


class Workspace:
    def __init__(self, step: RunningStep, run: Run) -> None:
        self.step, self.run, self.corpus = step, run, run.corpus
        self._saved: list[RunFile] = []

    def task(self, step: Registered[_Arguments], *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Task:
        task = step.task(*args, **kwargs)
        return replace(task, arguments={"run_id": self.run.pk, **task.arguments})

    def save(self, artifact: Artifact[Stored], value: Stored, *, share: int = 0, part: int = 0) -> None:
        """Under a path of its own, so that a second attempt at the step never touches a file in use."""
        path = f"{folder_of(self.run)}/{artifact.name}-{uuid.uuid4().hex}"
        path = default_storage.save(path, ContentFile(pack(value)))
        self._saved.append(RunFile(run=self.run, name=artifact.name, share=share, part=part, path=path))

    def load(self, artifact: Artifact[Stored], *, share: int = 0) -> Stored:
        return load_file(self.run, artifact, share)

    def load_parts(self, artifact: Artifact[Stored], *, share: int = 0) -> list[Stored]:
        """In order, whichever step finished first."""
        files = self.run.files.filter(name=artifact.name, share=share).order_by("part")
        return [_read(file.path, artifact.kind) for file in files]

    @contextmanager
    def commit(self) -> Iterator[None]:
        with self.step.commit():
            yield
            RunFile.objects.bulk_create(self._saved)

    def retire(self, model: type[RunResult], ids: Iterable[int]) -> None:
        for batch in batches(ids, 5000):
            model._base_manager.filter(Among("pk", batch)).update(retired_in=self.run)

    def previous_run(self) -> Run | None:
        return self.corpus.runs.published().filter(pk__lt=self.run.pk).order_by("pk").last()

    def previous_model(self) -> Model:
        previous = None if self.run.rebuild else self.previous_run()
        return load_file(previous, MODEL) if previous else Model(AlignerCounts.total([]), PairCounts.empty())

    def chunks(self) -> QuerySet[Chunk]:
        """As they will be once the run is published."""
        return Chunk.objects.filter(corpus=self.corpus, retired_in=None).order_by("pk")


def mining_step(
    name: str, label: str, restarts: bool = False
) -> Callable[[Callable[Concatenate[Workspace, _Arguments], None]], Registered[_Arguments]]:
    """Registers a function whose first argument is the Workspace. Its tasks are made by `Workspace.task`.

    A run that an earlier release left unfinished has files that this one cannot read. Its steps do nothing, up to the
    first that `restarts`, which must be alone in its stage.
    """

    def register(function: Callable[Concatenate[Workspace, _Arguments], None]) -> Registered[_Arguments]:
        def step_of_run(step: RunningStep, run_id: int, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
            # A job that is retried after a later one has mined the corpus finds its run discarded, and its work done.
            if run := Run.objects.select_related("corpus__lexicon").filter(pk=run_id).first():
                workspace = Workspace(step, run)
                if run.published_at or run.tokeniser_version == TOKENISER_VERSION:
                    function(workspace, *args, **kwargs)
                elif restarts:
                    step.then([start_run.task(run.corpus_id, run.method, True, run.validator_id)])
                if not step.committed:
                    with workspace.commit():
                        pass

        return job_step(name, label)(functools.update_wrapper(cast(Any, step_of_run), function))

    return register


def load_file(run: Run, artifact: Artifact[Stored], share: int = 0) -> Stored:
    return _read(run.files.get(name=artifact.name, share=share).path, artifact.kind)


def _read(path: str, kind: type[Stored]) -> Stored:
    with default_storage.open(path) as file:
        return unpack(kind, file.read())


def load_bitext(chunk_id: int) -> Bitext:
    return unpack(Bitext, read_bytes(Chunk, chunk_id, "bitext"))


def load_links(chunk_id: int) -> DirectedLinks:
    return unpack(DirectedLinks, read_bytes(Chunk, chunk_id, "links"))


def load_chunks(chunk_ids: Iterable[int]) -> Chunks:
    """One at a time, for a scan."""
    return ((unpack(Bitext, read_bytes(Chunk, pk, "bitext"), lazily=True), load_links(pk)) for pk in chunk_ids)


def unpack_ids(packed: bytes | memoryview) -> Any:
    return np.frombuffer(packed, "<i8")


def pack_ids(ids: Any) -> bytes:
    return np.asarray(ids, "<i8").tobytes()


def pair_rows(ids: Sequence[int], *columns: str) -> list[tuple[Any, ...]]:
    """The columns of these sentence pairs, in the order of the ids."""
    rows = {}
    for batch in batches(sorted(ids), 5000):
        # Ids mostly come in long runs, and a range is far quicker to ask for than a list.
        dense = batch[-1] - batch[0] < 3 * len(batch)
        pairs = SentencePair.objects.filter(Q(pk__range=(batch[0], batch[-1])) if dense else Among("pk", batch))
        rows.update({row[0]: row[1:] for row in pairs.values_list("pk", *columns)})
    return [rows[pair_id] for pair_id in ids]


def target_texts(ids: Sequence[int]) -> dict[int, str]:
    return {pair_id: text for pair_id, (text,) in zip(ids, pair_rows(ids, "target"), strict=True)}
