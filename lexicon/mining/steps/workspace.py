"""What the steps of one run share: its files in the storage, and its chunks."""

import functools
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, cast

from django.conf import settings
from django.core.files.base import ContentFile
from django.db.models import QuerySet

from extraction.arrays.packing import pack
from extraction.languages import TOKENISER_VERSION
from lexicon.batching import batches
from lexicon.database import Among
from lexicon.jobs.registry import Registered, Task, job_step
from lexicon.jobs.steps import RunningStep
from lexicon.mining.models import Chunk, Run, RunFile, RunResult
from lexicon.mining.run_files import folder_of
from lexicon.mining.runs import start_run
from lexicon.mining.steps.artifacts import Artifact, Stored
from lexicon.storage import storage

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
        path = storage.save(path, ContentFile(pack(value)))
        self._saved.append(RunFile(run=self.run, name=artifact.name, share=share, part=part, path=path))

    def threads(self, steps: int) -> int:
        """For one of so many steps that run side by side."""
        return max(1, settings.THREADS // steps)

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

    def predecessor(self) -> Run | None:
        """The run whose counts this one adds to."""
        return None if self.run.rebuild else self.previous_run()

    def chunks(self) -> QuerySet[Chunk]:
        """As they will be once the run is published."""
        return Chunk.objects.filter(corpus=self.corpus, retired_in=None).order_by("pk")


def mining_step(
    name: str, restarts: bool = False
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

        return job_step(name)(functools.update_wrapper(cast(Any, step_of_run), function))

    return register
