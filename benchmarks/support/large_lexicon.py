"""A generated lexicon with its candidates on PostgreSQL, laid out to be hard on the review queue.

Each source term has two rival candidates. The most useful fifth of the terms has been reviewed to the end, so the
queue has all those to get past. Next come the most frequent terms, which have the most documents to count.

The database makes the rows itself, from a table of the terms, which is many times quicker than the write path.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import accumulate

from django.contrib.auth.models import User
from django.db import connection, models, transaction
from django.utils import timezone

from extraction.languages import KEY_VERSION, identity_key, search_key
from extraction.validation.model import shipped_validator
from lexicon.access.models import Lexicon, Role
from lexicon.corpora.models import Alignment, Corpus, Document, Family, SentencePair, ipc_text
from lexicon.database import bulk_insert, set_last_id
from lexicon.mining.models import Attestation, Candidate, Method, Run
from lexicon.review.models import Assignment, QueueMark
from lexicon.termbase.models import Changeset, Concept, Decision, Revision, Term

Terms = list[tuple[str, str, str]]

_SENTENCES = 20_000
_CLASSES = ["H01L 21/02", "H01M 4/13", "H02K 1/27", "G06F 3/01", "F16C 19/06", "C08L 83/04", "A61K 9/20", "B60W 30/09"]
_ASSIGNED_ONE_IN = 50


class _Sql(str):
    """An expression, where any other value is a constant."""


def invent_terms(count: int, generator: random.Random) -> Terms:
    """A Japanese term with two Chinese rivals each. As in real terms, a few characters are very common."""

    def words(letters: str, number: int) -> list[str]:
        weights = list(accumulate(1 / (rank + 10) for rank in range(len(letters))))
        found: dict[str, None] = {}
        while len(found) < number:
            text = "".join(generator.choices(letters, cum_weights=weights, k=27_000))
            # Two to seven characters each.
            found |= dict.fromkeys(
                text[at + start : at + end]
                for at in range(0, len(text), 27)
                for start, end in ((0, 2), (2, 5), (5, 9), (9, 14), (14, 20), (20, 27))
            )
        return list(found)[:number]

    def common_characters(codec: str, language: str) -> str:
        """Those that no key changes, so that each term is its own keys."""
        every = b"".join(bytes([row, cell]) for row in range(0xB0, 0xCF) for cell in range(0xA1, 0xFF)).decode(codec)
        return "".join(one for one in every if identity_key(one, language) == search_key(one) == one)

    targets = words(common_characters("gb2312", "zh"), 2 * count)
    return list(zip(words(common_characters("euc_jp", "ja"), count), targets[::2], targets[1::2], strict=True))


@transaction.atomic
def fill(lexicon: Lexicon, terms: Terms, entries: int, generator: random.Random) -> None:
    """The lexicon must be the database's first."""
    reviewed = min(len(terms) // 5, entries)
    listed = {*range(reviewed), *generator.sample(range(reviewed, len(terms)), entries - reviewed)}
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL maintenance_work_mem = '512MB'; SET LOCAL jit = off; SELECT setseed(0)")
        cursor.execute("CREATE TEMP TABLE term (n int, source text, target text, rival text, listed boolean)")
        with cursor.copy("COPY term FROM STDIN") as copy:
            for number, row in enumerate(terms):
                copy.write_row((number + 1, *row, number in listed))
    with _without_indexes(Revision, Term, Decision, Candidate, Attestation):
        _fill_termbase(lexicon, entries, reviewed)
        _fill_corpus(lexicon, terms, reviewed, generator)
    set_last_id(Concept, len(terms))
    set_last_id(Revision, len(terms))
    QueueMark.objects.create(lexicon=lexicon, changeset=2)
    for number, name in enumerate(["reviewer", "colleague"]):
        member = lexicon.members.create(user=User.objects.create(username=name), role=Role.REVIEWER)
        assigned = f"term WHERE n > {reviewed} AND mod(n, {2 * _ASSIGNED_ONE_IN}) = {number * _ASSIGNED_ONE_IN}"
        _insert(
            Assignment, assigned, lexicon=lexicon.pk, member=member.pk, source_language="ja", source_key=_Sql("source")
        )


def _fill_termbase(lexicon: Lexicon, entries: int, reviewed: int) -> None:
    imported, decided = Changeset.objects.bulk_create(
        Changeset(lexicon=lexicon, number=number, kind=kind, published_at=timezone.now(), **size)
        for number, kind, size in [(1, "import", {"added": entries}), (2, "bulk_decision", {"decided": reviewed})]
    )
    entry = {"lexicon": lexicon.pk, "changeset": imported.pk, "concept": _Sql("n"), "state": "approved"}
    _insert(Concept, "term WHERE listed", id=_Sql("n"), lexicon=lexicon.pk)
    _insert(Revision, "term WHERE listed", **entry, id=_Sql("n"), action="added", has_proposals=False)
    _insert(
        Term,
        "term, LATERAL (VALUES ('ja', source), ('zh', target)) AS side (code, word) WHERE listed",
        **entry,
        **dict.fromkeys(["text", "key", "search_key"], _Sql("word")),
        revision=_Sql("n"),
        language=_Sql("code"),
        key_version=KEY_VERSION,
    )
    _insert(
        Decision,
        f"term WHERE n <= {reviewed}",
        **_pair("rival"),
        lexicon=lexicon.pk,
        changeset=decided.pk,
        key_version=KEY_VERSION,
        verdict="rejected",
        reason="Wrong translation",
        score=_Sql("random()"),
    )


def _fill_corpus(lexicon: Lexicon, terms: Terms, reviewed: int, generator: random.Random) -> None:
    corpus = Corpus.objects.create(lexicon=lexicon, name="generated", source_language="ja", target_language="zh")
    features = shipped_validator(Method.WIDE).features
    run = Run.objects.create(corpus=corpus, method=Method.WIDE, feature_names=features, published_at=timezone.now())
    count, documents = len(terms), _documents(corpus, max(10, len(terms) // 80), generator)
    sentences = _sentences(corpus, documents, terms)
    total = f"(2 + {count // 5} / (mod(n - 1 - {reviewed} + {count}, {count}) + 1))"
    frequency = f"greatest(1, floor(part * {total}))::int"
    rivals = "term, LATERAL (VALUES (1, target, 0.7), (2, rival, 0.3)) AS side (place, word, part)"
    pair_hash, chance = _Sql("hashtextextended(source || word, 0)"), "mod(abs(hashtext(word)::bigint), 1000) / 1000.0"
    example = f"jsonb_build_array({min(sentences)} + mod(n::bigint * 7919 + i, {len(sentences)}), 0, 4, 0, 4)"
    _insert(
        Candidate,
        rivals,
        **_pair("word"),
        **dict.fromkeys(["run", "first_run"], run.pk),
        corpus=corpus.pk,
        lexicon=lexicon.pk,
        term_hash=_Sql("hashtextextended(source, 0)"),
        pair_hash=pair_hash,
        score=_Sql(f"part + 0.3 * {chance}"),
        validated=_Sql(f"part + 0.3 * {chance} > 0.75"),
        rank=_Sql("place"),
        frequency=_Sql(frequency),
        source_frequency=_Sql(total),
        share=_Sql("part"),
        termhood=0.5,
        usefulness=_Sql(f"1 - (n + place / 3::float8) / {count}"),
        features=bytes(4 * len(features)),
        examples=_Sql(f"(SELECT jsonb_agg({example}) FROM generate_series(1, least(4, {frequency})) AS i)"),
        settled=_Sql(f"n <= {reviewed} OR (listed AND place = 1)"),
    )
    _insert(
        Attestation,
        f"{rivals}, generate_series(1, least({len(documents)}, {frequency} / 3 + 1)) AS i",
        corpus=corpus.pk,
        run=run.pk,
        pair_hash=pair_hash,
        document=_Sql(f"{min(documents)} + mod(abs(hashtext(word)::bigint) + i * 7919::bigint, {len(documents)})"),
        count=3,
    )


def _pair(target: str) -> dict[str, str]:
    return {
        **{"source_language": "ja", "target_language": "zh"},
        **dict.fromkeys(["source", "source_key"], _Sql("source")),
        **dict.fromkeys(["target", "target_key"], _Sql(target)),
    }


def _insert(model: type[models.Model], rows: str, /, **values: object) -> None:
    """One row for each of `rows`. The fields that are left out get their defaults."""
    columns, parameters = {}, []
    for field in model._meta.concrete_fields:
        if field.name in values or not (field.primary_key or field.db_default is not models.NOT_PROVIDED):
            value = values.get(field.name, field.get_default())
            columns[f'"{field.column}"'] = value if isinstance(value, _Sql) else "%s"
            parameters += [] if isinstance(value, _Sql) else [field.get_db_prep_save(value, connection)]
    table = f"{model._meta.db_table} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} SELECT {', '.join(columns.values())} FROM {rows}", parameters)


@contextmanager
def _without_indexes(*filled: type[models.Model]) -> Iterator[None]:
    """An index is far quicker to build at the end than row by row."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT indexname, indexdef FROM pg_indexes WHERE tablename = ANY(%s) AND indexdef NOT LIKE '%%UNIQUE%%'",
            [[model._meta.db_table for model in filled]],
        )
        indexes = dict(cursor.fetchall())
        cursor.execute(f"DROP INDEX {', '.join(indexes)}; SET CONSTRAINTS ALL IMMEDIATE")
        yield
        for definition in indexes.values():
            cursor.execute(definition)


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
