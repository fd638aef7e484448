"""Fits a validator on a lexicon's decisions.

The features are computed afresh, so a decision made long ago, or on a corrected pair, counts as much as any other.
"""

from dataclasses import replace

import numpy as np

from extraction.arrays.hashing import hash_strings
from extraction.arrays.packing import unpack
from extraction.candidates.terms import TermCounts, Terms
from extraction.languages import TOKENISER_VERSION, same_language
from extraction.methods import WIDE, Knowledge, describe, pool_of
from extraction.validation.gold import target_keys
from extraction.validation.model import shipped_validator
from extraction.validation.svm import TooFewLabels, adapt_validator
from extraction.validation.training_examples import TrainingExamples, examples_from
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.jobs.steps import RunningStep
from lexicon.mining.models import Chunk, Validator
from lexicon.mining.steps.artifacts import MODEL
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.workspace import load_chunks, load_file, target_texts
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
        raise UserError("None of the decided terms occurs in a mined corpus of this lexicon.")
    examples = TrainingExamples.total(parts)
    # By the term's hash, so that what is held out now was held out from every earlier validator too.
    held_out = examples.terms % _HELD_OUT_ONE_IN == 0
    training, testing = examples.where(~held_out), examples.where(held_out & examples.decided)
    try:
        new, scores = adapt_validator(shipped_validator(WIDE), training.features(), training.right, training.terms)
    except TooFewLabels as error:
        raise UserError(f"There are too few decisions: {error}.") from error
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
        raise UserError(f"The corpus {corpus.name} was mined by an earlier version. Mine it again, then retrain.")
    chunks = dict(Chunk.objects.current().filter(corpus=corpus).order_by("pk").values_list("pk", "terms"))
    wanted = hash_strings(sorted({source for source, _ in verdicts}))
    terms = Terms.total([unpack(TermCounts, packed) for packed in chunks.values()], wanted)
    if not len(terms.hashes):
        return None
    model = load_file(run, MODEL)
    pool = pool_of(
        WIDE, terms, lambda: load_chunks(chunks), Knowledge.of(model.words, model.phrases, ranked=False), target_texts
    )
    features = describe(
        WIDE, pool, corpus.languages, LexiconState.read(corpus, latest_changeset(corpus.lexicon)).approved()
    )
    pairs = zip(np.array(terms.keys, object)[pool.term_of], target_keys(pool, corpus.target_language), strict=True)
    return examples_from(pool, features, shipped_validator(WIDE), [verdicts.get(pair) for pair in pairs])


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
