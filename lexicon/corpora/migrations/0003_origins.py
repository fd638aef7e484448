"""Gives each stored context its origin. Where the document has gone, a FormerDocument stands for it."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Min, Q


def trace_contexts(apps: Apps, schema_editor: object) -> None:
    Corpus, Document, FormerDocument = (
        apps.get_model("corpora", name) for name in ("Corpus", "Document", "FormerDocument")
    )
    terms = apps.get_model("termbase", "Term")._base_manager
    owners = dict(Corpus.objects.values_list("pk", "lexicon"))
    copies = apps.get_model("termbase", "Changeset")._base_manager.filter(kind="copy")
    sources = {pk: details.get("copied_from") for pk, details in copies.values_list("pk", "details")}
    candidates: dict[tuple[int, str], list[int]] = {}
    copied: dict[tuple[int, tuple[str, str]], int] = {}

    def holds(document: int, text: str) -> Any:
        pairs = apps.get_model("corpora", "SentencePair").objects
        sides = Q(document=document, source=text) | Q(alignment__target_document=document, target=text)
        return pairs.filter(sides).exists()

    def stand_in(corpus: int, number: str, lexicon: int) -> Any:
        lowest = min(FormerDocument.objects.aggregate(pk=Min("pk"))["pk"] or 0, 0)
        # Nobody knows whether a deleted corpus was unpublished. Its contexts were not exported, and stay so.
        # Rows are met oldest first, so the first lexicon to cite it is the one that it belonged to.
        return FormerDocument.objects.create(
            pk=lowest - 1,
            lexicon_id=owners.get(corpus, lexicon),
            corpus_id=corpus if corpus in owners else None,
            unpublished=corpus not in owners,
            number=number,
        ).pk

    def origin_of(context: dict[str, Any], lexicon: int) -> int:
        key = corpus, number = context["corpus"], context["document"]
        if key not in candidates:
            present = Document.objects.filter(corpus=corpus, number=number, state="ready").order_by("pk")
            candidates[key] = list(present.values_list("pk", flat=True)) or [stand_in(corpus, number, lexicon)]
        ids = candidates[key]
        return next((pk for pk in ids if len(ids) > 1 and holds(pk, context["text"])), ids[0])

    def traced(context: dict[str, Any], lexicon: int, changeset: int) -> dict[str, Any]:
        wording = context["text"], context["document"]
        if source := sources.get(changeset):
            copied[lexicon, wording] = copied.get((source, wording), source)
        origin = origin_of(context, lexicon) if context.get("corpus") else None
        return {
            "text": wording[0],
            "document": wording[1],
            "origin": origin,
            "copied_from": copied.get((lexicon, wording)),
        }

    citing, last = terms.exclude(contexts=[]).order_by("pk").only("lexicon", "changeset", "contexts"), 0
    while rows := list(citing.filter(pk__gt=last)[:500]):
        for term in rows:
            term.contexts = [traced(context, term.lexicon_id, term.changeset_id) for context in term.contexts]
        terms.bulk_update(rows, ["contexts"])
        last = rows[-1].pk


class Migration(migrations.Migration):
    dependencies = [("corpora", "0002_former_documents"), ("termbase", "0003_amendments")]
    operations = [migrations.RunPython(trace_contexts)]
