"""Failed jobs and files set aside that nobody has dealt with. The queries do not grow with the number of lexicons."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Exists, F, Max, OuterRef, Q

from lexicon.access.models import Lexicon, Role
from lexicon.batching import batches
from lexicon.corpora.models import Copy, Corpus
from lexicon.jobs.models import Job
from lexicon.messages import Text
from lexicon.site.models import DismissedFailure


@dataclass(frozen=True)
class FailedJob:
    job: Job

    @property
    def id(self) -> str:
        return f"{self.job.pk}-{self.job.retries}"

    def dismissal(self) -> DismissedFailure:
        return DismissedFailure(job=self.job, retries=self.job.retries)


@dataclass(frozen=True)
class SetAside:
    """`name` is the one under which the file, or the archive that held it, arrived."""

    job: Job
    corpus: Corpus
    place: int
    name: str

    @property
    def id(self) -> str:
        return f"{self.job.pk}-{self.place}"

    @property
    def reason(self) -> Text:
        reason: Text = self.job.report["failures"][self.place]
        return reason

    def dismissal(self) -> DismissedFailure:
        return DismissedFailure(job=self.job, place=self.place)


def failed_jobs(user: User, roles: Mapping[Lexicon, Role]) -> list[FailedJob]:
    """A curator's are all of the lexicon, and a reviewer's those that they started. Newest first."""
    dismissed = DismissedFailure.objects.filter(job=OuterRef("pk"), retries=OuterRef("retries"))
    mine = Q(lexicon__in=_with_role(roles, Role.CURATOR)) | Q(lexicon__in=_with_role(roles, Role.REVIEWER), actor=user)
    jobs = Job.objects.filter(mine, ~Exists(dismissed), state=Job.State.FAILED).select_related("lexicon")
    corpora = Corpus.objects.filter(lexicon__in=roles).annotate(mined=Max("runs__published_at"))
    mined = {corpus.lock: corpus.mined for corpus in corpora}

    def is_overtaken(job: Job) -> bool:
        if job.kind == "purge" or not job.lock.startswith("corpus:"):
            return False
        if job.lock not in mined:
            return True
        return job.kind == "mine" and (mined[job.lock] or job.created) > (job.finished or job.created)

    return [FailedJob(job) for job in jobs.defer("report") if not is_overtaken(job)]


def files_set_aside(roles: Mapping[Lexicon, Role]) -> list[SetAside]:
    """For curators. A file is dealt with once a later one of its name has been read into the corpus. Newest first."""
    lexicons = _with_role(roles, Role.CURATOR)
    corpora = {corpus.lock: corpus for corpus in Corpus.objects.filter(lexicon__in=lexicons)}
    dismissed = set(DismissedFailure.objects.filter(job__lexicon__in=lexicons).values_list("job", "place"))
    jobs = Job.objects.filter(lexicon__in=lexicons, report__failed_files__0__isnull=False)
    files = [
        SetAside(job, corpora[job.lock], place, name)
        for job in jobs.select_related("lexicon")
        if job.lock in corpora
        for place, name in enumerate(job.report["failed_files"])
        if (job.pk, place) not in dismissed
    ]
    # Not an archive: next week's may have the same name, and other files.
    read = Copy.objects.filter(original__corpus__lexicon__in=lexicons, name=F("original__name"))
    latest = {
        (corpus, name): received
        for names in batches({file.name for file in files})
        for corpus, name, received in read.filter(name__in=names)
        .values_list("original__corpus", "name")
        .annotate(Max("original__received"))
    }

    def was_replaced(file: SetAside) -> bool:
        received = latest.get((file.corpus.pk, file.name))
        return bool(received and file.job.finished and received > file.job.finished)

    return [file for file in files if not was_replaced(file)]


def dismiss(failures: Iterable[FailedJob | SetAside]) -> int:
    return len(DismissedFailure.objects.bulk_create([one.dismissal() for one in failures], batch_size=300))


def _with_role(roles: Mapping[Lexicon, Role], least: Role) -> list[Lexicon]:
    return [lexicon for lexicon, role in roles.items() if role >= least]
