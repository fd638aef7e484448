"""What the steps of one run share: its files in the storage, and its chunks of text."""

import functools
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet

from extraction.bitext import Bitext, Chunks
from extraction.counts import PairCounts
from extraction.packing import pack, unpack, unpack_lazily
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts
from lexicon.batching import batches
from lexicon.corpora.models import Corpus, SentencePair
from lexicon.database import Among, read_bytes
from lexicon.jobs.steps import RunningStep, Task
from lexicon.mining.models import Run, RunFile, RunResult, WordLinks
from lexicon.mining.run_files import MODEL, folder_of

_Stored = TypeVar("_Stored")
_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True)
class Model:
    """The sums over a corpus's links, which outlive the run."""

    words: AlignerCounts
    phrases: PairCounts


class Workspace:
    def __init__(self, step: RunningStep, run: Run) -> None:
        self.step, self.run, self.corpus = step, run, run.corpus
        self._saved: list[RunFile] = []

    def task(self, function: Callable[..., None], label: str, **arguments: Any) -> Task:
        return Task(f"{function.__module__}.{function.__name__}", {"run_id": self.run.pk, **arguments}, label)

    def save(self, name: str, value: object) -> None:
        """Under a path of its own, so that a second attempt at the step never touches a file in use."""
        path = default_storage.save(f"{folder_of(self.run)}/{name}-{uuid.uuid4().hex}", ContentFile(pack(value)))
        self._saved.append(RunFile(run=self.run, name=name, path=path))

    def load(self, name: str, kind: type[_Stored]) -> _Stored:
        return load_file(self.run, name, kind)

    def load_all(self, prefix: str, kind: type[_Stored]) -> list[_Stored]:
        """In order of name, whichever step finished first."""
        paths = sorted(self.run.files.filter(name__startswith=prefix).values_list("name", "path"))
        return [_read(path, kind) for _, path in paths]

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
        return load_file(previous, MODEL, Model) if previous else Model(AlignerCounts.total([]), PairCounts.empty())

    def chunks(self) -> QuerySet[WordLinks]:
        """As they will be once the run is published."""
        return WordLinks.objects.filter(corpus=self.corpus, retired_in=None).order_by("pk")


def run_step(function: Callable[Concatenate[Workspace, _Arguments], None]) -> Callable[..., None]:
    """Makes a step of a function whose first argument is the Workspace."""

    @functools.wraps(function)
    def step_of_run(step: RunningStep, run_id: int, *args: _Arguments.args, **arguments: _Arguments.kwargs) -> None:
        # A job that is retried after a later one has mined the corpus finds its run discarded, and its work done.
        if run := Run.objects.select_related("corpus__lexicon").filter(pk=run_id).first():
            workspace = Workspace(step, run)
            function(workspace, *args, **arguments)
            if not step.committed:
                with workspace.commit():
                    pass

    return step_of_run


def languages_of(corpus: Corpus) -> tuple[str, str]:
    return corpus.source_language, corpus.target_language


def load_file(run: Run, name: str, kind: type[_Stored]) -> _Stored:
    return _read(run.files.get(name=name).path, kind)


def _read(path: str, kind: type[_Stored]) -> _Stored:
    with default_storage.open(path) as file:
        return unpack(kind, file.read())


def load_bitext(chunk_id: int) -> Bitext:
    return unpack(Bitext, read_bytes(WordLinks, chunk_id, "bitext"))


def load_links(chunk_id: int) -> DirectedLinks:
    return unpack(DirectedLinks, read_bytes(WordLinks, chunk_id, "links"))


def load_chunks(chunk_ids: Iterable[int]) -> Chunks:
    """One at a time, for a scan."""
    return ((unpack_lazily(Bitext, read_bytes(WordLinks, pk, "bitext")), load_links(pk)) for pk in chunk_ids)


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
