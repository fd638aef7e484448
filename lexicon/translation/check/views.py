"""The term check's page. The files are read and forgotten: a translation may be confidential."""

from itertools import groupby
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import HttpResponseBase
from django.shortcuts import render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.formats.glossaries import FORMATS, TABLE_FORMATS
from lexicon.formats.tables.writing import write_table_to
from lexicon.termbase.exchange.forms import LexiconForm, fallback_field, optional_choice
from lexicon.termbase.exchange.outputs import download, scratch_file
from lexicon.termbase.views.common import errors_on
from lexicon.translation.check.findings import COLUMNS, Kind, Report
from lexicon.web.uploads import encoding_field, uploaded_file

_SEGMENTS_SHOWN = 500
_TONES = {
    Kind.POSSIBLE: "info",
    **dict.fromkeys((Kind.DEPRECATED, Kind.INCONSISTENT, Kind.SIGN_INCONSISTENT), "warning"),
}


class _CheckForm(LexiconForm):
    file = forms.FileField(help_text="XLIFF (SDLXLIFF and MQXLIFF too), TMX or a table; or the source document.")
    translation = forms.FileField(
        required=False,
        help_text="Only for two documents, as DOCX, text or office XML. Tracked changes count as accepted.",
    )
    source = forms.ChoiceField(label="From")
    target = forms.ChoiceField(label="To")
    release = optional_choice("Release", "None: the lexicon as it is")
    field = optional_choice("Subject field", "Any")
    fallback = fallback_field()
    encoding = encoding_field()


@requires(Role.VIEWER)
def check(request: MemberRequest, lexicon: Lexicon) -> HttpResponseBase:
    form = _CheckForm(lexicon, request.user, request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with errors_on(form):
            report = _report(form)
            if (table := request.POST.get("table")) in TABLE_FORMATS:
                stream, format = scratch_file(), FORMATS[table]
                write_table_to(stream, format.suffix, COLUMNS, report.rows())
                return download(
                    stream,
                    f"{PurePath(form.cleaned_data['file'].name).stem}-findings{format.suffix}",
                    format.media_type,
                )
            context |= _shown(report, request.POST.get("kind", ""))
    return render(request, "translation/check.html", context)


def _report(form: _CheckForm) -> Report:
    from lexicon.translation.check.checking import check_file

    chosen = form.cleaned_data
    return check_file(
        form.lexicons(),
        uploaded_file(chosen["file"], chosen["encoding"]),
        chosen["source"],
        chosen["target"],
        translation=uploaded_file(chosen["translation"], chosen["encoding"]) if chosen["translation"] else None,
        release=chosen["release"],
        field=chosen["field"],
    )


def _shown(report: Report, kind: str) -> dict[str, Any]:
    findings = [finding for finding in report.findings if kind in ("", finding.kind)]
    groups = [list(group) for _, group in groupby(findings, lambda finding: finding.pair.row)]
    segments = [
        {
            "pair": group[0].pair,
            "source_spans": [span for finding in group for span in finding.source_spans],
            "target_spans": [span for finding in group for span in finding.target_spans],
            "findings": [(finding, _TONES.get(finding.kind, "error")) for finding in group],
        }
        for group in groups[:_SEGMENTS_SHOWN]
    ]
    return {"report": report, "segments": segments, "hidden": len(groups) - len(segments), "kind": kind}
