import pytest
from django.core.management import call_command

from lexicon.access.models import Lexicon
from lexicon.mining.models import Run
from lexicon.review.flags import open_flags
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.topics.clusters import current_clusters
from tests.corpora.ingesting import counted

pytestmark = pytest.mark.one_database


def test_the_demo_goes_from_publications_to_terms_and_a_second_run_adds_nothing(db, capsys):
    call_command("demo")
    assert "validated" in capsys.readouterr().out
    lexicon = Lexicon.objects.get(name="demo")
    corpus = lexicon.corpora.get()
    assert ("セパレータ", "隔膜") in open_flags(lexicon).values_list("source", "target")
    clustered = corpus.documents.filter(memberships__cluster__in=current_clusters(lexicon))
    assert "JP2024900205A" in clustered.values_list("number", flat=True)

    def state():
        return counted(corpus), latest_changeset(lexicon), Run.objects.count(), list(current_clusters(lexicon))

    before = state()
    call_command("demo")
    assert state() == before
