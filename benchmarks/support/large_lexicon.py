"""A generated lexicon with its candidates, laid out to be hard on the review queue.

Each source term has two rival candidates. The most useful fifth of the terms has been reviewed to the end, so the
queue has all those to get past. Next come the most frequent terms, which have the most documents to count.
"""

import random
from datetime import date
from itertools import accumulate

from django.utils import timezone

from extraction.languages import identity_key
from extraction.validation.model import shipped_validator
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.corpora.models import Alignment, Corpus, Document, Family, SentencePair, ipc_text
from lexicon.database import bulk_insert
from lexicon.mining.models import Attestation, Candidate, Method, Run
from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.decisions.recording import decide
from lexicon.termbase.entries.curation import write_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.models import Verdict

Terms = list[tuple[str, str, str]]

_SENTENCES = 20_000
_CLASSES = ["H01L 21/02", "H01M 4/13", "H02K 1/27", "G06F 3/01", "F16C 19/06", "C08L 83/04", "A61K 9/20", "B60W 30/09"]
_COLUMNS = [
    "corpus",
    "run",
    "first_run",
    "lexicon",
    "source_language",
    "target_language",
    "source",
    "target",
    "source_key",
    "target_key",
    "term_hash",
    "pair_hash",
    "score",
    "validated",
    "rank",
    "frequency",
    "source_frequency",
    "share",
    "termhood",
    "usefulness",
    "features",
    "examples",
]


def invent_terms(count: int, generator: random.Random) -> Terms:
    """A Japanese term with two Chinese rivals each. As in real terms, a few characters are very common."""

    def words(letters: str, number: int) -> list[str]:
        weights = list(accumulate(1 / (rank + 10) for rank in range(len(letters))))
        found: dict[str, None] = {}
        while len(found) < number:
            found["".join(generator.choices(letters, cum_weights=weights, k=generator.randint(2, 7)))] = None
        return list(found)

    def common_characters(codec: str) -> str:
        return b"".join(bytes([row, cell]) for row in range(0xB0, 0xCF) for cell in range(0xA1, 0xFF)).decode(codec)

    targets = words(common_characters("gb2312"), 2 * count)
    return list(zip(words(common_characters("euc_jp"), count), targets[::2], targets[1::2], strict=True))


def fill(lexicon: Lexicon, terms: Terms, entries: int, generator: random.Random) -> Run:
    reviewed = min(len(terms) // 5, entries)
    listed = terms[:reviewed] + generator.sample(terms[reviewed:], entries - reviewed)
    pairs = (Entry((EntryTerm("ja", source), EntryTerm("zh", target))) for source, target, _ in listed)
    write_entries(lexicon, pairs, actor=None)
    for batch in batches(terms[:reviewed], 10_000):
        rivals = [Pair("ja", "zh", source, rival, score=generator.random()) for source, _, rival in batch]
        decide(lexicon, rivals, Verdict.REJECTED, in_bulk=True, actor=None, reason="Wrong translation")
    corpus = Corpus.objects.create(lexicon=lexicon, name="generated", source_language="ja", target_language="zh")
    features = shipped_validator(Method.WIDE).features
    run = Run.objects.create(corpus=corpus, method=Method.WIDE, feature_names=features, published_at=timezone.now())
    documents = _documents(corpus, max(10, len(terms) // 80), generator)
    sentences = _sentences(corpus, documents, terms)
    owners = corpus.pk, run.pk, run.pk, lexicon.pk, "ja", "zh"
    for numbered in batches(enumerate(terms), 20_000):
        candidates, attestations = [], []
        for at, (source, *targets) in numbered:
            total = 2 + len(terms) // 5 // ((at - reviewed) % len(terms) + 1)
            source_key, term_hash = identity_key(source, "ja"), generator.getrandbits(63)
            for rank, (target, share) in enumerate(zip(targets, (0.7, 0.3), strict=True), 1):
                pair_hash, frequency = generator.getrandbits(63), max(1, int(share * total))
                score, usefulness = share + 0.3 * generator.random(), 1 - (at + rank / 3) / len(terms)
                keys = source_key, identity_key(target, "zh"), term_hash, pair_hash
                figures = score, score > 0.75, rank, frequency, total, share, 0.5, usefulness
                examples = [[pk, 0, 4, 0, 4] for pk in generator.sample(sentences, min(4, frequency))]
                candidates.append((*owners, source, target, *keys, *figures, bytes(4 * len(features)), examples))
                attesting = generator.sample(documents, min(len(documents), frequency // 3 + 1))
                attestations += [(corpus.pk, pair_hash, document, 3) for document in attesting]
        bulk_insert(Candidate, _COLUMNS, candidates)
        bulk_insert(
            Attestation, ["run", "corpus", "pair_hash", "document", "count"], ((run.pk, *row) for row in attestations)
        )
    return run


def _documents(corpus: Corpus, count: int, generator: random.Random) -> list[int]:
    families = Family.objects.bulk_create(Family(corpus=corpus, name=f"JP{number}") for number in range(count))
    documents = Document.objects.bulk_create(
        Document(
            corpus=corpus,
            family=family,
            number=family.name,
            date=date(generator.randint(2005, 2025), 6, 1),
            ipc=ipc_text([generator.choice(_CLASSES)]),
            applicants=[f"Applicant {generator.randrange(count // 10 + 1)}"],
        )
        for family in families
    )
    return [document.pk for document in documents]


def _sentences(corpus: Corpus, documents: list[int], terms: Terms) -> list[int]:
    """Only examples are read, by their ids, so a corpus's worth of them would change nothing."""
    alignment = Alignment.objects.create(
        corpus=corpus, source_document_id=documents[0], target_document_id=documents[0], batch=1
    )
    rows = [
        (corpus.pk, documents[at % len(documents)], alignment.pk, f"{source}の" * 12, f"{target}的" * 12)
        for at, (source, target, _) in enumerate(terms[:_SENTENCES])
    ]
    bulk_insert(SentencePair, ["corpus", "document", "alignment", "source", "target"], rows)
    return list(corpus.pairs.values_list("pk", flat=True))
