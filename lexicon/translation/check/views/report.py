"""The term check's page. The files are read and forgotten: a translation may be confidential."""

import hashlib
from itertools import groupby
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS, TABLE_FORMATS
from lexicon.formats.tables.writing import write_table_to
from lexicon.messages import english, listed, message
from lexicon.termbase.exchange.forms import LexiconForm, fallback_field, optional_choice
from lexicon.termbase.exchange.outputs import download, scratch_file
from lexicon.termbase.models import Concept
from lexicon.termbase.views.common import errors_on, numbers
from lexicon.translation.check.dismissals import dismiss, hold_back_dismissed
from lexicon.translation.check.findings import COLUMNS, Finding, Kind, Report
from lexicon.translation.check.switches import set_checked
from lexicon.translation.models import Dismissal
from lexicon.web.uploads import encoding_field, uploaded_file

_SEGMENTS_SHOWN = 500
_TONES = {
    Kind.POSSIBLE: "info",
    **dict.fromkeys((Kind.DEPRECATED, Kind.INCONSISTENT, Kind.SIGN_ADDED, Kind.SIGN_INCONSISTENT), "warning"),
}


class _CheckForm(LexiconForm):
    file = forms.FileField(
        label=_("File"), help_text=_("XLIFF (SDLXLIFF and MQXLIFF too), TMX or a table; or the source document.")
    )
    translation = forms.FileField(
        label=pgettext_lazy("document", "Translation"),
        required=False,
        help_text=_("Only for two documents, as DOCX, PDF, text or office XML. Tracked changes count as accepted."),
    )
    source = forms.ChoiceField(label=pgettext_lazy("language", "From"))
    target = forms.ChoiceField(label=pgettext_lazy("language", "To"))
    release = optional_choice(_("Release"), _("None: the lexicon as it is"))
    field = optional_choice(_("Subject field"), _("Any"))
    fallback = fallback_field()
    encoding = encoding_field()
    skip = forms.MultipleChoiceField(
        label=_("Leave out kinds of finding"), choices=Kind.choices, required=False, widget=forms.CheckboxSelectMultiple
    )


@requires(Role.VIEWER)
def check(request: MemberRequest, lexicon: Lexicon) -> HttpResponseBase:
    """Every button sends the files again, with the marks of the findings that are dismissed for this run."""
    form = _CheckForm(lexicon, request.user, request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with errors_on(form):
            _change_lexicon(request)
            report = _report(form)
            is_new_run = "start" in request.POST
            marks = set() if is_new_run else set(request.POST.get("dismissed", "").split())
            marks = (marks | {request.POST.get("dismiss", "")}) - {request.POST.get("restore", ""), ""}
            with errors_on(form):
                _dismiss_for_good(request, report)
            set_aside = [finding for finding in report.findings if _mark(finding) in marks]
            report.findings = [finding for finding in report.findings if _mark(finding) not in marks]
            if (table := request.POST.get("table")) in TABLE_FORMATS:
                stream, format = scratch_file(), FORMATS[table]
                write_table_to(stream, format.suffix, COLUMNS, report.rows())
                name = f"{PurePath(form.cleaned_data['file'].name).stem}-findings{format.suffix}"
                return download(stream, name, format.media_type)
            kind = "" if is_new_run else request.POST.get("kind", request.POST.get("shown_kind", ""))
            context |= _shown(report, kind if kind in report.counts else "") | _dismissed(lexicon, report, set_aside)
    return render(request, "translation/check.html", context)


def _change_lexicon(request: MemberRequest) -> None:
    lexicon = request.lexicon
    if ids := numbers(request.POST.getlist("restore_for_good")):
        require_role(request, Role.REVIEWER)
        Dismissal.objects.filter(lexicon=lexicon, pk__in=ids).delete()
    for pk in numbers(request.POST.getlist("uncheck")):
        require_role(request, Role.CURATOR)
        set_checked(get_object_or_404(Concept, lexicon=lexicon, pk=pk), False, actor=request.user)


def _dismiss_for_good(request: MemberRequest, report: Report) -> None:
    if mark := request.POST.get("dismiss_for_good"):
        require_role(request, Role.REVIEWER)
        if not (finding := next((one for one in report.findings if _mark(one) == mark), None)):
            raise UserError(message("That finding is no longer there."))
        dismiss(request.lexicon, finding, wording=request.POST.get("wording", ""), actor=request.user)
        hold_back_dismissed(request.lexicon, report)


def _mark(finding: Finding) -> str:
    """It names a finding for as long as its segment stays as it is, in any language of the site."""
    facts = finding.pair.row, finding.kind.value, finding.source, finding.found, english(finding.message)
    places = finding.source_spans[:1], finding.target_spans[:1], len(finding.pair.target)
    return hashlib.blake2b(ascii((facts, places)).encode(), digest_size=6).hexdigest()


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
        skip=chosen["skip"],
    )


def _shown(report: Report, kind: str) -> dict[str, Any]:
    findings = [finding for finding in report.findings if kind in ("", finding.kind)]
    groups = [list(group) for _, group in groupby(findings, lambda finding: finding.pair.row)]
    segments = [
        {
            "pair": group[0].pair,
            "source_spans": [span for finding in group for span in finding.source_spans],
            "target_spans": [span for finding in group for span in finding.target_spans],
            "findings": [(one, _TONES.get(one.kind, "error"), _mark(one)) for one in group],
        }
        for group in groups[:_SEGMENTS_SHOWN]
    ]
    hidden, skipped = len(groups) - len(segments), listed(str(one.label) for one in report.skipped)
    return {"report": report, "segments": segments, "hidden": hidden, "skipped": skipped, "kind": kind}


def _dismissed(lexicon: Lexicon, report: Report, set_aside: list[Finding]) -> dict[str, Any]:
    stored = Dismissal.objects.filter(lexicon=lexicon).in_bulk({pk for _, pk in report.dismissed[:_SEGMENTS_SHOWN]})
    return {
        "for_this_run": [(finding, _mark(finding)) for finding in set_aside],
        "for_good": [(finding, stored[pk]) for finding, pk in report.dismissed[:_SEGMENTS_SHOWN] if pk in stored],
        "dismissed_count": len(set_aside) + len(report.dismissed),
    }
