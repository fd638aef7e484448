"""Retraining a lexicon's validator on its decisions, and switching between validators."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.messages import message
from lexicon.mining.models import Method, Validator
from lexicon.mining.runs import start_mining
from lexicon.mining.validators.selection import validator_in_use
from lexicon.termbase.history.changesets import locked
from lexicon.termbase.models import Decision, Verdict

MIN_DECISIONS = 30
# A pair rejected for one of these may well be a right translation, which is all that the SVM judges.
NOT_ABOUT_TRANSLATION = ("Not a term", "Too general", "Against the client's usage")


def training_decisions(lexicon: Lexicon) -> QuerySet[Decision]:
    return Decision.objects.filter(lexicon=lexicon).exclude(verdict=Verdict.REJECTED, reason__in=NOT_ABOUT_TRANSLATION)


def retrain(lexicon: Lexicon, *, actor: User | None, precision: float = 0.95) -> Job:
    """Start training a validator, which is not used until someone switches to it. The job reports it as `validator`."""
    _check(precision)
    if (count := training_decisions(lexicon).count()) < MIN_DECISIONS:
        raise UserError(
            message(
                "Retraining needs %(fewest)s decisions on translations, and there are %(count)s so far.",
                fewest=MIN_DECISIONS,
                count=count,
            )
        )
    return start_job(
        lexicon, kind="train", title=message("Retrain the validator"), actor=actor, stages=[[train.task(precision)]]
    )


@job_step("mining.train")
def train(step: RunningStep, precision: float) -> None:
    from lexicon.mining.validators.fitting import fit

    fit(step, precision)


def switch_validator(
    lexicon: Lexicon, validator: Validator | None, *, actor: User | None, method: str = Method.WIDE
) -> list[Job]:
    """Put a validator in use, or with None the one that ships for `method`, and rescore the corpora mined that way."""
    method = validator.method if validator else method
    with locked(lexicon):
        before = validator_in_use(lexicon, method)
        lexicon.validators.filter(method=method).update(in_use=False)
        if validator:
            predecessor = before.predecessor if before and before == validator else before
            lexicon.validators.filter(pk=validator.pk).update(in_use=True, predecessor=predecessor)
        latest_runs = [corpus.runs.published().order_by("pk").last() for corpus in lexicon.corpora.order_by("pk")]
        return [start_mining(run.corpus, actor=actor) for run in latest_runs if run and run.method == method]


def with_precision(validator: Validator, precision: float, *, actor: User | None) -> Validator:
    """A copy with the threshold that gives this precision. Runs refer to the original, so it stays as it is."""
    from lexicon.mining.validators.comparison import at_precision

    _check(precision)
    if not validator.comparison:
        raise UserError(
            message("This validator was not trained on the lexicon's decisions, so its precision is not known.")
        )
    comparison = at_precision(validator.comparison, precision)
    return Validator.objects.create(
        lexicon=validator.lexicon,
        method=validator.method,
        parameters=validator.parameters | {"threshold": comparison["new"]["threshold"]},
        comparison=comparison,
        created_by=actor,
    )


def _check(precision: float) -> None:
    if not 0.5 <= precision < 1:
        raise UserError(message("The precision wanted must be at least 0.5 and less than 1."))
