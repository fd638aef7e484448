import os
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement

from tests.installation import ROOT


def test_a_skip_fails_in_ci_and_is_counted_elsewhere(shared, tmp_path):
    (tmp_path / "test_one.py").write_text("import pytest\n\ndef test_it():\n    pytest.skip('No reason.')\n")

    def run(ci):
        command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", tmp_path]
        return subprocess.run(
            command,
            cwd=ROOT,
            env=os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            capture_output=True,
            text=True,
        )

    strict, lenient = run("true"), run("")
    assert (strict.returncode, lenient.returncode) == (1, 0)
    assert "No test may skip" in strict.stdout
    assert "1 skipped: No reason." in lenient.stdout


def test_every_lower_bound_is_a_version_that_is_tested():
    pins = {line.split(" ;")[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    for wanted in map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]):
        (bound,) = (clause.version for clause in wanted.specifier if clause.operator == ">=")
        assert f"{wanted.name.lower()}=={bound}" in pins
