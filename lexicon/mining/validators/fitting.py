"""Fits a validator on a lexicon's decisions.

The features are computed afresh, so a decision made long ago, or on a corrected pair, counts as much as any other.
"""

from dataclasses import replace

import numpy as np

from extraction.arrays.hashing import Hashes, hash_strings
from extraction.candidates.pool import Pool
from extraction.candidates.terms import TermCounts, Terms
from extraction.languages import TOKENISER_VERSION, same_language
from extraction.methods import WIDE, describe, pool_of
from extraction.validation.gold import target_keys
from extraction.validation.model import shipped_validator
from extraction.validation.svm import TooFewLabels, adapt_validator
from extraction.validation.training_examples import TrainingExamples, examples_from
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.jobs.steps import RunningStep
from lexicon.messages import message
from lexicon.mining.models import Chunk, Run, Validator
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.stored_text import knowledge_of, sentences_with, target_texts
from lexicon.mining.validators.comparison import at_precision, compare
from lexicon.mining.validators.selection import parameters_of, validator_in_use
from lexicon.mining.validators.training import training_decisions
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.models import Verdict

_MOST_DECISIONS = 4000  # The latest. An SVM's training time grows with the square of its examples.
_HELD_OUT_ONE_IN = 5


def fit(step: RunningStep, precision: float) -> None:
    lexicon = step.job.lexicon
    parts = [examples for corpus in lexicon.corpora.order_by("pk") if (examples := _examples_of(corpus))]
    if not parts:
        raise UserError(message("None of the decided terms occurs in a mined corpus of this lexicon."))
    examples = TrainingExamples.total(parts)
    # By the term's hash, so that what is held out now was held out from every earlier validator too.
    held_out = examples.terms % _HELD_OUT_ONE_IN == 0
    training, testing = examples.where(~held_out), examples.where(held_out & examples.decided)
    try:
        new, scores = adapt_validator(shipped_validator(WIDE), training.features(), training.right, training.terms)
    except TooFewLabels as error:
        raise UserError(
            message(
                "There are too few decisions: training needs right candidates of at least %(least)s terms and wrong "
                "ones of as many, but there are %(right)s and %(wrong)s.",
                **error.counts,
            )
        ) from error
    in_use = validator_in_use(lexicon, WIDE)
    old = parameters_of(in_use, WIDE)
    comparison = compare(
        tuning_scores=scores[training.decided],
        tuning_right=training.right[training.decided],
        old_scores=old.scores(testing.features()),
        new_scores=new.scores(testing.features()),
        right=testing.right,
        old_threshold=old.threshold,
    )
    comparison = at_precision(comparison, precision) | {"old_validator": in_use.pk if in_use else None}
    parameters = replace(new, threshold=comparison["new"]["threshold"]).to_json()
    with step.commit():
        stored = Validator.objects.create(
            lexicon=lexicon, method=WIDE, parameters=parameters, comparison=comparison, created_by=step.job.actor
        )
        step.report(validator=str(stored.pk))


def _examples_of(corpus: Corpus) -> TrainingExamples | None:
    run, verdicts = corpus.runs.published().order_by("pk").last(), _verdicts(corpus)
    if run is None or not verdicts:
        return None
    if corpus.tokeniser_version != TOKENISER_VERSION:
        raise UserError(
            message(
                "The corpus %(corpus)s was mined by an earlier version. Mine it again, then retrain.",
                corpus=corpus.name,
            )
        )
    try:
        pool = _pool(run, hash_strings(sorted({source for source, _ in verdicts})))
    except (FileNotFoundError, LookupError, Chunk.DoesNotExist) as error:
        cause = message(
            "The corpus %(corpus)s has changed since it was mined. Retrain after its next run.", corpus=corpus.name
        )
        raise UserError(cause) from error
    if pool is None:
        return None
    features = describe(WIDE, pool, LexiconState.read(corpus, latest_changeset(corpus.lexicon)).approved())
    pairs = zip(np.array(pool.terms.keys, object)[pool.term_of], target_keys(pool, corpus.target_language), strict=True)
    return examples_from(pool, features, shipped_validator(WIDE), [verdicts.get(pair) for pair in pairs])


def _pool(run: Run, wanted: Hashes) -> Pool | None:
    found = [Terms.among(counts, wanted) for counts in artifacts.TERM_COUNTS.files(run)]
    if not found:  # A later run has tidied them away.
        raise FileNotFoundError
    terms, chunks = Terms.among(TermCounts.total(found)), Chunk.objects.current().filter(corpus=run.corpus)
    if not len(terms.hashes):
        return None
    ids = list(chunks.order_by("pk").values_list("pk", flat=True))
    return pool_of(
        WIDE,
        run.corpus.languages,
        terms,
        lambda: sentences_with(terms.sought(), ids),
        knowledge_of(run, chunks),
        target_texts,
    )


def _verdicts(corpus: Corpus) -> dict[tuple[str, str], bool]:
    """A pair accepted in any subject field is a right translation."""
    verdicts: dict[tuple[str, str], bool] = {}
    for decision in training_decisions(corpus.lexicon).defer("evidence").order_by("-pk")[:_MOST_DECISIONS]:
        if same_language(decision.source_language, corpus.source_language) and same_language(
            decision.target_language, corpus.target_language
        ):
            pair = decision.source_key, decision.target_key
            verdicts[pair] = verdicts.get(pair, False) or decision.verdict == Verdict.ACCEPTED
    return verdicts
