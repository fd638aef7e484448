"""Runs written out by hand, so that each test knows its candidates exactly."""

import zlib
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from lxml import html

from extraction.languages import identity_key
from extraction.validation.model import shipped_validator
from lexicon.mining.models import Attestation, Candidate, PastCandidate, Run
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import waiting
from tests.corpora.building import add_pairs


def found(source, target, frequency=5, score=0.9, documents=(), **fields):
    """`documents` are (document, count); without them the pair is in the run's own document."""
    return {
        "source": source,
        "target": target,
        "frequency": frequency,
        "score": score,
        "documents": documents,
        **fields,
    }


def publish_run(corpus, *pairs, **document_fields):
    """The pairs are in the order of the queue. They replace what earlier runs said of their source terms."""
    pairs = [dict(pair) if isinstance(pair, dict) else found(*pair) for pair in pairs]
    names = shipped_validator("wide").features
    run = Run.objects.create(corpus=corpus, method="wide", feature_names=names, published_at=timezone.now())
    sentences = [(f"前記{pair['source']}を備える。", f"具备所述{pair['target']}。") for pair in pairs]
    document = add_pairs(corpus, sentences, **{"number": f"JP20200000{run.pk:02}A", **document_fields})
    old = list(Candidate.objects.filter(corpus=corpus, source__in=[pair["source"] for pair in pairs]))
    remembered = [
        "lexicon_id",
        "run_id",
        "source_key",
        "target_key",
        "target",
        "score",
        "validated",
        "frequency",
        "share",
    ]
    PastCandidate.objects.bulk_create(PastCandidate(**{name: getattr(one, name) for name in remembered}) for one in old)
    Candidate.objects.filter(pk__in=[one.pk for one in old]).delete()
    Attestation.objects.filter(corpus=corpus, pair_hash__in=[one.pair_hash for one in old]).delete()
    first_runs = {one.pair_hash: one.first_run_id for one in old}
    candidates, attestations = [], []
    for at, (pair, sentence) in enumerate(zip(pairs, document.pairs.order_by("place"), strict=True)):
        source, target, documents = pair["source"], pair["target"], pair.pop("documents")
        rivals = [other for other in pairs if other["source"] == source]
        total = sum(rival["frequency"] for rival in rivals)
        pair_hash = -zlib.crc32(f"{source} {target}".encode())
        fields = {
            "validated": pair["score"] >= 0.5,
            "usefulness": 1 - at / 1000,
            "source_key": identity_key(source, corpus.source_language),
            "target_key": identity_key(target, corpus.target_language),
            "term_hash": zlib.crc32(source.encode()),
            "pair_hash": pair_hash,
            "rank": rivals.index(pair) + 1,
            "source_frequency": total,
            "share": pair["frequency"] / total,
            "termhood": 0.5,
            "features": bytes(4 * len(names)),
            "examples": [[sentence.pk, 2, 2 + len(source), 4, 4 + len(target)]],
            "source_language": corpus.source_language,
            "target_language": corpus.target_language,
            "first_run_id": first_runs.get(pair_hash, run.pk),
        }
        candidates.append(Candidate(corpus=corpus, lexicon=corpus.lexicon, run=run, **fields | pair))
        for one, count in documents or [(document, pair["frequency"])]:
            attestations.append(Attestation(corpus=corpus, run=run, pair_hash=pair_hash, document=one, count=count))
    Candidate.objects.bulk_create(candidates)
    Attestation.objects.bulk_create(attestations)
    return run


def candidate(target):
    return Candidate.objects.current().get(target=target)


def queued(lexicon, user, **filters):
    return [one.target for one in waiting(QueueFilter(filters, lexicon, user))]


def words(response, selector="body"):
    """The text of the part of a page."""
    parts = html.fromstring(f"<html><body>{response.text}</body></html>").xpath(f"//{selector}")
    return " ".join(" ".join(part.text_content() for part in parts).split())


def queries_for(client, url):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(url).status_code == 200
    return len(captured)


class Screen:
    """The review screen as a browser holds it."""

    def __init__(self, client, user, query=""):
        client.force_login(user)
        self._client = client
        self.open(query)

    def open(self, query, keeping=None):
        kept = {keeping: self.state[keeping]} if keeping else {}
        self._query = query
        self._show(self._client.get(f"/l/acme/queue/?{query}"))
        self.state |= kept

    def click(self, label):
        """Press a button, with the inputs of its form."""
        [button] = html.fromstring(self.response.text).xpath("//button[starts-with(., $label)]", label=label)
        fields = {one.name: one.value for one in button.xpath("ancestor::form//input")}
        return self.press(**fields | {button.get("name"): button.get("value")})

    def press(self, action, **fields):
        self._show(self._client.post(f"/l/acme/queue/step/?{self._query}", self.state | {"action": action} | fields))
        return self

    def _show(self, response):
        assert response.status_code == 200
        self.response, self.text = response, unescape(words(response))
        self.pair = words(response, "h2[@class='pair']")
        self.state = {one.name: one.value for one in html.fromstring(response.text).xpath("//div[@id='state']/input")}
