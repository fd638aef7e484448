import pytest

from lexicon.corpora.models import Document, Family, Section, ipc_text
from lexicon.jobs.terminal import run_to_end
from lexicon.topics.clusters import current_run
from lexicon.topics.pipeline import checked_options, start_clustering
from tests.corpora.building import make_corpus

TOPICS = {
    "H01M 10/05": {
        "ja": ["正極", "負極", "電解液", "二次電池", "活物質"],
        "zh": ["正极", "负极", "电解液", "二次电池", "活性物质"],
    },
    "H02K 1/27": {
        "ja": ["回転軸", "永久磁石", "軸受", "固定子", "鉄心"],
        "zh": ["旋转轴", "永久磁铁", "轴承", "定子", "铁心"],
    },
}


def add_document(corpus, number, language, text, ipc=(), family=None):
    family = family or Family.objects.create(corpus=corpus, name=number)
    fields = {"number": number, "language": language, "ipc": ipc_text(ipc), "family": family, "checksum": number}
    document = Document.objects.create(corpus=corpus, **fields)
    Section.objects.create(document=document, kind="abstract", language=language, text=text)
    return document


def cluster_now(corpus, **options):
    run_to_end(start_clustering(corpus, checked_options(**options), actor=None))
    return current_run(corpus)


def numbers(cluster):
    return sorted(cluster.memberships.values_list("document__number", flat=True))


@pytest.fixture
def corpus(lexicon):
    """Five documents for each topic and language, numbered like H01M-ja-3."""
    corpus = make_corpus(lexicon)
    for ipc, by_language in TOPICS.items():
        for language, terms in by_language.items():
            for n in range(5):
                text = "、".join(terms[:n] + terms[n + 1 :]) + "。"
                add_document(corpus, f"{ipc[:4]}-{language}-{n}", language, text, [ipc])
    return corpus
