"""Steps that train a validator on a lexicon's decisions.

The features are computed afresh, so a decision made long ago, or on a corrected pair, teaches as much as any other.
"""

from dataclasses import replace

import numpy as np

from extraction.candidates.terms import TermCounts, Terms
from extraction.gold import target_keys
from extraction.hashing import hash_strings
from extraction.languages import same_language
from extraction.lessons import Lessons, learn_from
from extraction.methods import WIDE, Knowledge, describe, pool_of
from extraction.packing import unpack
from extraction.svm import TooFewLabels, adapt_validator
from extraction.validator import shipped_validator
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.jobs.steps import RunningStep
from lexicon.mining.comparison import at_precision, compare
from lexicon.mining.models import Validator, WordLinks
from lexicon.mining.run_files import MODEL
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.workspace import Model, languages_of, load_chunks, load_file, target_texts
from lexicon.mining.training import teaching_decisions
from lexicon.mining.validators import parameters_of, validator_in_use
from lexicon.termbase.evidence import latest_changeset
from lexicon.termbase.models import Verdict

_MOST_DECISIONS = 4000  # The latest. An SVM's training time grows with the square of its examples.
_HELD_OUT_ONE_IN = 5


def train(step: RunningStep, precision: float) -> None:
    lexicon = step.job.lexicon
    parts = [lessons for corpus in lexicon.corpora.order_by("pk") if (lessons := _lessons_of(corpus))]
    if not parts:
        raise UserError("None of the decided terms occurs in a mined corpus of this lexicon.")
    lessons = Lessons.total(parts)
    # By the term's hash, so that what is held out now was held out from every earlier validator too.
    held_out = lessons.terms % _HELD_OUT_ONE_IN == 0
    training, testing = lessons.where(~held_out), lessons.where(held_out & lessons.decided)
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


def _lessons_of(corpus: Corpus) -> Lessons | None:
    run, verdicts = corpus.runs.published().order_by("pk").last(), _verdicts(corpus)
    if run is None or not verdicts:
        return None
    chunks = dict(WordLinks.objects.current().filter(corpus=corpus).order_by("pk").values_list("pk", "terms"))
    wanted = hash_strings(sorted({source for source, _ in verdicts}))
    terms = Terms.total([unpack(TermCounts, packed) for packed in chunks.values()], wanted)
    if not len(terms.hashes):
        return None
    model = load_file(run, MODEL, Model)
    pool = pool_of(
        WIDE, terms, lambda: load_chunks(chunks), Knowledge.of(model.words, model.phrases, ranked=False), target_texts
    )
    features = describe(
        WIDE, pool, languages_of(corpus), LexiconState.read(corpus, latest_changeset(corpus.lexicon)).approved()
    )
    pairs = zip(np.array(terms.keys, object)[pool.term_of], target_keys(pool, corpus.target_language), strict=True)
    return learn_from(pool, features, shipped_validator(WIDE), [verdicts.get(pair) for pair in pairs])


def _verdicts(corpus: Corpus) -> dict[tuple[str, str], bool]:
    """A pair accepted in any subject field is a right translation."""
    verdicts: dict[tuple[str, str], bool] = {}
    for decision in teaching_decisions(corpus.lexicon).defer("evidence").order_by("-pk")[:_MOST_DECISIONS]:
        if same_language(decision.source_language, corpus.source_language) and same_language(
            decision.target_language, corpus.target_language
        ):
            pair = decision.source_key, decision.target_key
            verdicts[pair] = verdicts.get(pair, False) or decision.verdict == Verdict.ACCEPTED
    return verdicts
