from django import template

from lexicon.jobs.models import Job
from lexicon.mining.models import Run

register = template.Library()


@register.simple_tag
def run_of(job: Job) -> Run | None:
    """For the job's page, whose view knows nothing of mining."""
    return Run.objects.published().filter(job=job).last()
