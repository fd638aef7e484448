from django.db import models


class DismissedFailure(models.Model):
    """A failed job, or a file that a job could not read, which nobody needs to be reminded of."""

    job = models.ForeignKey("jobs.Job", models.CASCADE, related_name="+")
    retries = models.PositiveIntegerField(null=True, help_text="For the job itself, which returns if it fails again.")
    place = models.PositiveIntegerField(null=True, help_text="For a file: its place among the failures in the report.")

    def __str__(self) -> str:
        return f"Dismissed failure of job {self.job_id}"
