"""What each group of features earns, how well scores are calibrated, and what a team's decisions add."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.support.gold_corpora import (
    CLAIMS,
    JAPANESE_CHINESE,
    for_testing,
    for_training,
    held_out_validator,
    require_data,
)
from extraction.arrays.hashing import Array
from extraction.candidates.ranking import judge
from extraction.methods import WIDE
from extraction.validation.feature_groups import FEATURE_GROUPS
from extraction.validation.gold import Labelled, quality
from extraction.validation.model import Validator
from extraction.validation.svm import adapt_validator
from extraction.validation.training_examples import examples_from

CORPORA = (*JAPANESE_CHINESE, CLAIMS)
DECISIONS = (0, 25, 50, 100, 200, 400)
DRAWS = 6


def log_loss(scores: Array, right: Array) -> float:
    return float(-np.log(np.clip(np.where(right, scores, 1 - scores), 1e-4, 1)).mean())


def ablation() -> None:
    """Half of each corpus's loose list is approved here, so that approved parts have something to go on."""
    print(f"{'without':36} ja-zh top1  log loss   claims top1  log loss")
    for group, names in {"nothing": (), **FEATURE_GROUPS[WIDE]}.items():
        rows = []
        for name in CORPORA:
            labelled, validator = for_training(name, WIDE), held_out_validator(name, WIDE, names)
            rows.append(
                (quality(labelled, validator).top1, log_loss(validator.scores(labelled.features), labelled.right))
            )
        (top1, loss), (claims_top1, claims_loss) = np.mean(rows[:-1], axis=0), rows[-1]
        print(f"{group:36} {top1:10.3f} {loss:9.4f} {claims_top1:13.3f} {claims_loss:9.4f}", flush=True)


def calibration() -> None:
    scores, right = [], []
    for name in JAPANESE_CHINESE:
        labelled = for_testing(name, WIDE)
        scores.append(held_out_validator(name, WIDE).scores(labelled.features))
        right.append(labelled.right)
    all_scores, all_right = np.concatenate(scores), np.concatenate(right)
    print("score      candidates  mean score  right")
    for band in range(5):
        rows = np.minimum((all_scores * 5).astype(int), 4) == band
        mean, share = all_scores[rows].mean(), all_right[rows].mean()
        print(f"{band / 5:.1f}-{(band + 1) / 5:.1f} {rows.sum():13} {mean:11.3f} {share:6.3f}")


def replay(plot: Path) -> None:
    """A reviewer decides the shown candidates of random terms as the gold does; a third of the terms is tested."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, 2)
    print(f"{'decisions':12}" + "".join(f"{count:>14}" for count in DECISIONS) + "\n(top1 / log loss on unseen terms)")
    for name in CORPORA:
        labelled, base = for_testing(name, WIDE), held_out_validator(name, WIDE)
        means = np.mean([[_after(labelled, base, count, seed) for count in DECISIONS] for seed in range(DRAWS)], axis=0)
        print(f"{name:12}" + "".join(f"  {top1:.3f}/{loss:.4f}" for top1, loss in means), flush=True)
        for panel, values in zip(panels, means.T, strict=True):
            panel.plot(DECISIONS, values, "o-", label=name)
    for panel, measure in zip(panels, ("top1 on unseen terms", "log loss on unseen terms"), strict=True):
        panel.set(xlabel="Decisions", ylabel=measure)
        panel.grid(alpha=0.3)
    panels[1].legend()
    figure.savefig(plot, dpi=110)


def _after(labelled: Labelled, base: Validator, decisions: int, seed: int) -> tuple[float, float]:
    pool = labelled.pool
    turns = np.random.default_rng(seed).permutation(len(pool.terms.hashes))[pool.term_of]
    tested = turns >= len(pool.terms.hashes) * 2 // 3
    shown = judge(pool, base.scores(labelled.features), base.threshold).kept
    shown = shown[~tested[shown]]
    decided = set(shown[np.argsort(turns[shown], kind="stable")][:decisions].tolist())
    validator = base
    if decided:
        verdicts = [bool(right) if row in decided else None for row, right in enumerate(labelled.right)]
        examples = examples_from(pool, labelled.features, base, verdicts)
        validator = adapt_validator(base, examples.features(), examples.right, examples.terms)[0]
    only_tested = replace(labelled, right=labelled.right & tested, gold_terms=len(np.unique(pool.term_of[tested])))
    return quality(only_tested, validator).top1, log_loss(
        validator.scores(labelled.features)[tested], labelled.right[tested]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, default=Path("learning-curve.png"))
    plot = parser.parse_args().plot
    require_data()
    calibration()
    replay(plot)
    ablation()


if __name__ == "__main__":
    main()
