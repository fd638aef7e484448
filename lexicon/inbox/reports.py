"""The report of a job that changed a corpus, as people read it."""

from collections.abc import Callable
from dataclasses import dataclass

from lexicon.jobs.models import Job
from lexicon.messages import Message, Text, counted, listed

_FIGURES: dict[str, Callable[[int], Message]] = {
    "documents": lambda n: counted("%(count)s new document", "%(count)s new documents", n),
    "already_present": lambda n: counted(
        "%(count)s document already present", "%(count)s documents already present", n
    ),
    "withdrawn": lambda n: counted("%(count)s document withdrawn", "%(count)s documents withdrawn", n),
    "family_table_rows": lambda n: counted(
        "%(count)s publication in family tables", "%(count)s publications in family tables", n
    ),
    "families": lambda n: counted("%(count)s family new or changed", "%(count)s families new or changed", n),
    "pairs": lambda n: counted("%(count)s new sentence pair", "%(count)s new sentence pairs", n),
    "repeated_pairs": lambda n: counted(
        "%(count)s repeated pair not counted again", "%(count)s repeated pairs not counted again", n
    ),
    "doubtful_pairs": lambda n: counted("%(count)s doubtful pair not mined", "%(count)s doubtful pairs not mined", n),
    "overlong_pairs": lambda n: counted("%(count)s pair too long to mine", "%(count)s pairs too long to mine", n),
    "skipped_pairs": lambda n: counted(
        "%(count)s pair skipped as empty or no translation", "%(count)s pairs skipped as empty or no translation", n
    ),
    "new_terms": lambda n: counted("%(count)s new term", "%(count)s new terms", n),
    "newly_validated": lambda n: counted("%(count)s pair newly validated", "%(count)s pairs newly validated", n),
    "no_longer_validated": lambda n: counted(
        "%(count)s pair no longer validated", "%(count)s pairs no longer validated", n
    ),
    "changed_translations": lambda n: counted("%(count)s changed translation", "%(count)s changed translations", n),
}
_SHOWN_WHEN_ZERO = ("documents", "pairs", "new_terms")


@dataclass(frozen=True)
class Report:
    job: Job

    @property
    def summary(self) -> Message:
        values = self.job.report
        return listed(
            figure(values[name])
            for name, figure in _FIGURES.items()
            if values.get(name) or (name in values and name in _SHOWN_WHEN_ZERO)
        )

    @property
    def failures(self) -> list[Text]:
        return sorted(self.job.report.get("failures", []), key=str)

    @property
    def notes(self) -> list[Text]:
        return sorted(set(self.job.report.get("notes", [])), key=str)

    @property
    def reasons_by_file(self) -> dict[str, list[Text]]:
        """The failures, by the name under which each file, or the archive that held it, arrived."""
        reasons: dict[str, list[Text]] = {}
        values = self.job.report
        for name, reason in zip(values.get("failed_files", []), values.get("failures", []), strict=True):
            reasons.setdefault(name, []).append(reason)
        return reasons
