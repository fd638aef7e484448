"""The report of a job that changed a corpus, as people read it."""

from dataclasses import dataclass

from lexicon.jobs.models import Job

_NOUNS = {
    "documents": ("new document", "new documents"),
    "already_present": ("document already present", "documents already present"),
    "withdrawn": ("document withdrawn", "documents withdrawn"),
    "family_table_rows": ("publication in family tables", "publications in family tables"),
    "families": ("family new or changed", "families new or changed"),
    "pairs": ("new sentence pair", "new sentence pairs"),
    "repeated_pairs": ("repeated pair not counted again", "repeated pairs not counted again"),
    "doubtful_pairs": ("doubtful pair not mined", "doubtful pairs not mined"),
    "overlong_pairs": ("pair too long to mine", "pairs too long to mine"),
    "skipped_pairs": ("pair skipped as empty or no translation", "pairs skipped as empty or no translation"),
    "new_terms": ("new term", "new terms"),
    "newly_validated": ("pair newly validated", "pairs newly validated"),
    "no_longer_validated": ("pair no longer validated", "pairs no longer validated"),
    "changed_translations": ("changed translation", "changed translations"),
}
_SHOWN_WHEN_ZERO = ("documents", "pairs", "new_terms")


@dataclass(frozen=True)
class Report:
    job: Job

    @property
    def figures(self) -> list[tuple[int, str]]:
        values = self.job.report
        return [
            (values[name], one if values[name] == 1 else many)
            for name, (one, many) in _NOUNS.items()
            if values.get(name) or (name in values and name in _SHOWN_WHEN_ZERO)
        ]

    @property
    def summary(self) -> str:
        return ", ".join(f"{count:,} {noun}" for count, noun in self.figures)

    @property
    def failures(self) -> list[str]:
        return sorted(self.job.report.get("failures", []))

    @property
    def notes(self) -> list[str]:
        return sorted(set(self.job.report.get("notes", [])))

    @property
    def reasons_by_file(self) -> dict[str, list[str]]:
        """The failures, by the name under which each file, or the archive that held it, arrived."""
        reasons: dict[str, list[str]] = {}
        values = self.job.report
        for name, reason in zip(values.get("failed_files", []), values.get("failures", []), strict=True):
            reasons.setdefault(name, []).append(reason)
        return reasons
