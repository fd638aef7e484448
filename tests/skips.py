"""Skipped tests are counted in the summary, and in CI they fail."""

import os
from collections import Counter
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _unless_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _unless_skipped((yield))


def _unless_skipped(report):
    """CI has every program, so with the evaluation data there nothing has a reason to skip."""
    if report.skipped and os.environ.get("CI") and (SHARED / "data").is_dir():
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip. pytest's own summary has one for each of hundreds of tests."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count} skipped: {reason.removeprefix('Skipped: ')}", yellow=True)
