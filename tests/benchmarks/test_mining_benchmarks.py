import os
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.mining_scale import count_found
from benchmarks.mining_speed import symmetrise_eflomal
from benchmarks.support.generated_corpus import generate, read_planted
from benchmarks.support.metering import Cost, Recording, record
from extraction.languages import find_terms, identity_key, tokenise


def rows(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def test_the_generated_corpus_is_repeatable_keeps_growing_and_holds_what_it_says(tmp_path):
    # One test, since each process that generates text must first read the dictionaries.
    small, large = generate(200, cache=tmp_path), generate(2000, cache=tmp_path)
    assert rows(small.pairs) + rows(small.batches[0])[:2] == rows(large.pairs)[:202]
    assert len(list(read_planted(large))) > 5 * len(list(read_planted(small)))
    assert 75 < np.mean([len(ja) for _, ja, _ in rows(large.pairs)]) < 100

    pairs, planted = rows(small.pairs), list(read_planted(small))
    for term, translation, frequency in planted:
        assert sum(ja.count(term) for _, ja, zh in pairs if translation in zh) >= frequency
    texts = [ja for _, ja, _ in pairs]
    found = set(find_terms(texts, tokenise(texts, "ja"), "ja").keys)
    assert np.mean([identity_key(term, "ja") in found for term, _, _ in planted]) > 0.85

    keys = [(identity_key(ja, "ja"), identity_key(zh, "zh")) for ja, zh, frequency in planted if frequency]
    candidates = [(*keys[0], True, True), (*keys[1], True, False), (keys[2][0], "错", True, True)]
    assert count_found(small, candidates)["all"] == {"planted": len(keys), "first": 2, "validated": 1}


def test_a_stage_gets_the_cpu_time_and_memory_of_its_own_stretch():
    recording = Recording(
        np.array([0.0, 1, 2, 3]), np.array([0.0, 1, 3, 4]), np.array([0.0, 5, 7, 9]), np.array([0.0, 4, 3, 9])
    )
    assert recording.between(0.5, 2) == Cost(cpu=2.5, wall=1.5, memory=7, worker=4)


def test_a_recording_includes_the_commands_children():
    child = "import time; held = b'x' * 10**8; any(time.process_time() > 0.4 for _ in iter(int, 1))"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    total = record([sys.executable, "-c", parent], os.environ).total
    assert total.cpu >= 0.4
    assert total.memory > total.worker > 10**8


def test_a_failed_command_gives_no_figure():
    with pytest.raises(subprocess.CalledProcessError):
        record([sys.executable, "-c", "raise SystemExit(2)"], os.environ)


def test_both_of_eflomals_directions_are_read_as_source_then_target(tmp_path):
    (tmp_path / "text.txt").write_text("a ||| x y\na b ||| x\n")
    (tmp_path / "text.forward").write_text("0-0 0-1\n1-0\n")
    (tmp_path / "text.reverse").write_text("0-1\n0-0 1-0\n")
    assert symmetrise_eflomal(tmp_path / "text.txt").read_text() == "0-0 0-1\n0-0 1-0\n"
