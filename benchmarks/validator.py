"""What each group of features earns, how well scores are calibrated, and what a team's decisions add."""

import argparse
import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.support.gold_corpora import (
    CLAIMS,
    FAMILY,
    IPC,
    JAPANESE_CHINESE,
    for_testing,
    require_data,
    trained_validator,
)
from extraction.arrays.hashing import Array
from extraction.candidates.ranking import judge
from extraction.methods import PAPER, WIDE
from extraction.validation.feature_groups import FEATURE_GROUPS
from extraction.validation.gold import Labelled, quality
from extraction.validation.model import SHIPPED, Validator
from extraction.validation.svm import adapt_validator
from extraction.validation.training_examples import examples_from

CORPORA = "engineering", CLAIMS, IPC, FAMILY
DECISIONS = (0, 25, 50, 100, 200, 400)
DRAWS = 6


def log_loss(scores: Array, right: Array) -> float:
    return float(-np.log(np.clip(np.where(right, scores, 1 - scores), 1e-4, 1)).mean())


def ablation() -> None:
    """Means over both directions of the corpora held out. Half of a corpus's loose list is approved in training."""
    print(f"{'without':40} top1  log loss")
    for group, names in {"nothing": (), **FEATURE_GROUPS[WIDE]}.items():
        rows = []
        for name, backwards in product(CORPORA, (False, True)):
            labelled, validator = for_testing(name, WIDE, backwards), trained_validator(WIDE, name, names)
            rows.append((quality(labelled, validator).top1, log_loss(_scores(labelled, validator), labelled.right)))
        top1, loss = np.mean(rows, axis=0)
        print(f"{group:39} {top1:5.3f} {loss:9.4f}", flush=True)


def _scores(labelled: Labelled, validator: Validator) -> Array:
    return judge(labelled.pool, validator.scores(labelled.features), validator.threshold).scores


def calibration() -> None:
    for kind, names in ("ja-zh", JAPANESE_CHINESE), ("the others", (CLAIMS, IPC, FAMILY)):
        sets = [(for_testing(name, WIDE, backwards), name) for name in names for backwards in (False, True)]
        scores = np.concatenate([_scores(labelled, trained_validator(WIDE, name)) for labelled, name in sets])
        right = np.concatenate([labelled.right for labelled, _ in sets])
        print(f"{kind}\nscore      candidates  mean score  right")
        for band in range(5):
            rows = np.minimum((scores * 5).astype(int), 4) == band
            mean, share = scores[rows].mean(), right[rows].mean()
            print(f"{band / 5:.1f}-{(band + 1) / 5:.1f} {rows.sum():13} {mean:11.3f} {share:6.3f}")


def ship() -> None:
    for method in WIDE, PAPER:
        (SHIPPED / f"{method}.json").write_text(
            json.dumps(trained_validator(method).to_json()) + "\n", encoding="utf-8"
        )


def replay(plot: Path) -> None:
    """A reviewer decides the shown candidates of random terms as the gold does; a third of the terms is tested."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, 2)
    print(f"{'decisions':12}" + "".join(f"{count:>14}" for count in DECISIONS) + "\n(top1 / log loss on unseen terms)")
    for name in CORPORA:
        labelled, base = for_testing(name, WIDE), trained_validator(WIDE, name)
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
    parser.add_argument("--ship", action="store_true", help="retrain the shipped validators instead")
    options = parser.parse_args()
    require_data()
    if options.ship:
        ship()
        return
    calibration()
    replay(options.plot)
    ablation()


if __name__ == "__main__":
    main()
