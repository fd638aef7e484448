"""Parts the cases that shared a family for their file names alone, and has unfinished purges start again."""

import itertools
import uuid
from collections import defaultdict
from collections.abc import Iterable

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def part_cases(apps: Apps, schema_editor: object) -> None:
    """A name no longer joins a family, so whatever else shows two files to belong together becomes a key."""
    Alignment, Document, Family, FamilyKey = (
        apps.get_model("corpora", name) for name in ("Alignment", "Document", "Family", "FamilyKey")
    )

    def pair(ids: Iterable[int]) -> None:
        key = f"pair:{uuid.uuid4().hex}"
        FamilyKey.objects.bulk_create(FamilyKey(document_id=pk, key=key) for pk in ids)

    for family in Family.objects.filter(documents__kind="text").distinct():
        keys = FamilyKey.objects.filter(Q(by_hand=True) | Q(document__unlinked=False), document__family=family)
        alignments = Alignment.objects.filter(source_document__family=family)
        paired = set(keys.filter(key__startswith="pair:").values_list("document", flat=True))
        for name in set(keys.filter(key__startswith="name:").values_list("key", flat=True)):
            namesakes = set(keys.filter(key=name).values_list("document", flat=True))
            translated = alignments.filter(source_document__in=namesakes, target_document__in=namesakes)
            couples = set(translated.filter(pairs__isnull=False).values_list("source_document", "target_document"))
            for couple in couples:
                pair(couple)
            if len(alone := namesakes - paired.union(*couples)) > 1:
                pair(alone)
        members = {document.pk: document for document in family.documents.order_by("date", "number", "pk")}
        cases = [{pk} for pk in members]
        holders = defaultdict(set)
        for key, pk in keys.exclude(key__startswith="name:").values_list("key", "document"):
            holders[key].add(pk)
        for joined in holders.values():
            cases = [set().union(*(c for c in cases if c & joined)), *(c for c in cases if not c & joined)]
        for case in sorted(cases, key=min)[1:]:
            new = Family.objects.create(
                corpus_id=family.corpus_id, name=members[min(case)].number, changed=family.changed
            )
            inside = Q(source_document__in=case), Q(target_document__in=case)
            alignments.filter(inside[0] ^ inside[1], pairs=None).delete()
            Document.objects.filter(pk__in=case).update(family=new)


def name_by_path(apps: Apps, schema_editor: object) -> None:
    Document, Family = (apps.get_model("corpora", name) for name in ("Document", "Family"))
    namesakes = defaultdict(list)
    for document in Document.objects.filter(state="ready").exclude(kind="patent").order_by("pk"):
        namesakes[document.corpus_id, document.number].append(document)
    for (_, name), documents in namesakes.items():
        if len(documents) > 1:
            files = [[copy.name for copy in one.copies.order_by("-first", "pk")] for one in documents]
            paths = [next((path for path in some if path.endswith(f"/{name}")), name) for some in files]
            parts = [tuple(filter(None, path.split("/"))) for path in paths]
            depth = next(n for n in itertools.count(1) if len({one[-n:] for one in parts}) == len(set(parts)))
            for document, path in zip(documents, parts, strict=True):
                number = "/".join(path[-depth:])
                Document.objects.filter(pk=document.pk).update(number=number)
                Family.objects.filter(pk=document.family_id, name=name).update(name=number)


def restart_purges(apps: Apps, schema_editor: object) -> None:
    Corpus, Document, FormerDocument, Purge = (
        apps.get_model("corpora", name) for name in ("Corpus", "Document", "FormerDocument", "Purge")
    )
    for purge in Purge.objects.select_related("job"):
        job = purge.job
        first = job and job.steps.filter(name="purge.erase_quotations").first()
        if not first or job.state == "done":
            purge.finished = (job and job.finished) or purge.time
            purge.save()
            continue
        numbers, ids = first.arguments["numbers"], first.arguments["document_ids"]
        purge.document_ids, purge.cited_numbers = ids, [] if ids else numbers
        purge.save()
        corpus = Corpus.objects.filter(pk=first.arguments["corpus_id"]).first()
        # Its quotations and files were erased before a document was deleted, so only the mining is left to do.
        for pk, number in zip(ids, itertools.cycle(numbers)):
            if not Document.objects.filter(pk=pk).exists():
                FormerDocument.objects.get_or_create(
                    pk=pk, defaults={"lexicon_id": purge.lexicon_id, "corpus": corpus, "number": number, "purged": True}
                )
        job.steps.all().delete()
        job.steps.create(stage=0, name="purge.restart", arguments={"purge_id": purge.pk}, label=first.label)
        job.stage = 0
        job.save()


class Migration(migrations.Migration):
    dependencies = [("corpora", "0003_origins"), ("jobs", "0002_step_names")]
    operations = [
        migrations.RunPython(part_cases),
        migrations.RunPython(name_by_path),
        migrations.RunPython(restart_purges),
    ]
