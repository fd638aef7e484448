from dataclasses import dataclass, field
from pathlib import PurePosixPath

from django.db.models import Count, F, Max, Q, QuerySet
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.corpora.ingestion.originals import file_of
from lexicon.corpora.models import Alignment, Copy, Document, Family, Section, SentencePair
from lexicon.web.components import paginate

_PLACES_PER_PAGE = 200
_COUNTED = Q(pairs__standing=SentencePair.Standing.COUNTED)


@dataclass
class _Members:
    """Two documents, with the alignments of their sections."""

    source: Document
    target: Document
    score: float
    alignments: list[Alignment] = field(default_factory=list)
    pairs: int = 0
    counted: int = 0


@requires(Role.VIEWER)
def family(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    family = get_object_or_404(Family.objects.select_related("corpus"), corpus__lexicon=lexicon, pk=pk)
    context = {
        "family": family,
        "corpus": family.corpus,
        "members": list(family.documents.order_by(F("date").asc(nulls_last=True), "pk")),
        "compared": _by_members(_published(lexicon).filter(source_document__family=family)),
    }
    return render(request, "corpora/family.html", context)


@requires(Role.VIEWER)
def document(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    documents = Document.objects.ready().select_related("corpus", "family")
    document = get_object_or_404(documents, corpus__lexicon=lexicon, pk=pk)
    sections = document.sections.exclude(kind=Section.Kind.TITLE)
    context = {
        "document": document,
        "corpus": document.corpus,
        "sections": [
            (section, section.text.split("\n"))
            for section in sorted(sections, key=lambda section: (Section.Kind.values.index(section.kind), section.pk))
        ],
        "copies": [(copy, PurePosixPath(copy.name).name) for copy in document.copies.filter(first=True)],
        "compared": _by_members(_published(lexicon).filter(Q(source_document=document) | Q(target_document=document))),
    }
    return render(request, "corpora/document.html", context)


@requires(Role.VIEWER)
def original(request: MemberRequest, lexicon: Lexicon, pk: int) -> StreamingHttpResponse:
    copies = Copy.objects.filter(document__corpus__lexicon=lexicon, document__state=Document.State.READY)
    copy = get_object_or_404(copies, pk=pk)
    if copy.document.corpus.unpublished:
        require_role(request, Role.CURATOR)
    file = file_of(copy)
    if file is None:
        raise Http404
    # Never shown in the browser, where a script in an uploaded XML file would run as the site's own.
    name = "".join(filter(str.isprintable, PurePosixPath(copy.name).name))
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}
    return StreamingHttpResponse(file.chunks(), content_type="application/octet-stream", headers=headers)


@requires(Role.VIEWER)
def alignment(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    alignment = get_object_or_404(_published(lexicon).select_related("corpus"), pk=pk)
    unmatched = [
        SentencePair(place=place, source=source, target=target) for place, source, target in alignment.unmatched
    ]
    last = max([alignment.pairs.aggregate(last=Max("place"))["last"] or 0, *(row.place for row in unmatched)])
    # Paged by place, so that the last page of a million pairs is as quick as the first.
    page = paginate(request, range(1, last + 1), _PLACES_PER_PAGE)
    first, last = page.start_index(), page.end_index()
    rows = [*alignment.pairs.filter(place__range=(first, last)), *(r for r in unmatched if first <= r.place <= last)]
    siblings = _published(lexicon).filter(
        source_document=alignment.source_document, target_document=alignment.target_document
    )
    context = {
        "alignment": alignment,
        "corpus": alignment.corpus,
        "siblings": sorted(siblings.defer("unmatched"), key=_section_order),
        "page": page,
        "rows": sorted(rows, key=lambda row: (row.place, row.part)),
        "Standing": {standing.name: standing.value for standing in SentencePair.Standing},
    }
    return render(request, "corpora/alignment.html", context)


@requires(Role.VIEWER)
def pair(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    pair = get_object_or_404(SentencePair, corpus__lexicon=lexicon, alignment__batch__isnull=False, pk=pk)
    page = max(pair.place - 1, 0) // _PLACES_PER_PAGE + 1
    return redirect(f"{pair.alignment.get_absolute_url()}?page={page}#pair-{pair.pk}")


def _published(lexicon: Lexicon) -> QuerySet[Alignment]:
    alignments = Alignment.objects.filter(corpus__lexicon=lexicon, batch__isnull=False)
    return alignments.select_related("source_document", "target_document")


def _section_order(alignment: Alignment) -> int:
    return Alignment.Kind.values.index(alignment.kind)


def _by_members(alignments: QuerySet[Alignment]) -> list[_Members]:
    counts = alignments.values("pk").annotate(all=Count("pairs"), counted=Count("pairs", filter=_COUNTED))
    by_id = {row["pk"]: row for row in counts}
    found: dict[tuple[int, int], _Members] = {}
    for one in sorted(alignments.defer("unmatched"), key=_section_order):
        new = _Members(one.source_document, one.target_document, one.document_score)
        members = found.setdefault((one.source_document_id, one.target_document_id), new)
        members.alignments.append(one)
        members.pairs += by_id[one.pk]["all"]
        members.counted += by_id[one.pk]["counted"]
    return sorted(found.values(), key=lambda members: (-members.counted, members.source.number, members.target.number))
