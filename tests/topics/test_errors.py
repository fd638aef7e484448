import ast
from pathlib import Path

import pytest
from django.utils import translation

import clustering
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.messages import english
from lexicon.topics.errors import CAUSES
from tests.topics.conftest import cluster_now


def test_every_error_of_the_algorithms_is_in_the_catalogues():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in Path(clustering.__path__[0]).rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    raising = [call for call in calls if ast.unparse(call.func) in ("ClusteringError", "_check_number")]
    patterns = [one for call in raising for one in call.args if not isinstance(one, ast.Name)]
    assert set(map(ast.literal_eval, patterns)) == {cause.code for cause in CAUSES}


@pytest.mark.one_database
def test_a_failed_run_says_why_in_the_readers_language(corpus):
    with pytest.raises(UserError):
        cluster_now(corpus, clusters=500)
    error = Job.objects.get().error
    assert english(error).startswith("Cannot make 500 clusters")
    with translation.override("ja"):
        assert "500" in str(error) and "Cannot" not in str(error)
