"""The settings of the processes that tests start: the product's, with the steps that the tests of jobs use."""

from lexicon.settings import *  # noqa: F403
from lexicon.settings import STEP_MODULES

STEP_MODULES.insert(0, "tests.jobs.counting")
