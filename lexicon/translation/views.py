"""The pages that give a translator something to work with: a job's glossary, and a translation memory."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS
from lexicon.messages import message
from lexicon.termbase.exchange import forms as fields
from lexicon.termbase.exchange.outputs import download, scratch_file
from lexicon.termbase.views.common import errors_on
from lexicon.translation.memory_export import export_sentences
from lexicon.web.uploads import encoding_field, uploaded_file

if TYPE_CHECKING:
    from lexicon.translation.glossary.job_glossary import JobGlossary, Line

_LINES_SHOWN = 300
_WARNINGS_SHOWN = 10
_KIND_LABELS = {
    "approved": pgettext_lazy("job glossary", "Approved"),
    "suggested": pgettext_lazy("job glossary", "Suggested"),
    "untranslated": pgettext_lazy("job glossary", "Untranslated"),
}


class _GlossaryForm(fields.LexiconForm):
    file = forms.FileField(label=_("Patent"), help_text=_("Office XML, PDF, DOCX, text, XLIFF or a package."))
    source = forms.ChoiceField(label=pgettext_lazy("language", "From"))
    target = forms.ChoiceField(label=pgettext_lazy("language", "To"))
    release = fields.optional_choice(_("Release"), _("None: the lexicon as it is"))
    field = fields.optional_choice(_("Subject field"), _("Any"))
    fallback = fields.fallback_field()
    encoding = encoding_field()


@requires(Role.VIEWER)
def glossary(request: MemberRequest, lexicon: Lexicon) -> HttpResponseBase:
    form = _GlossaryForm(lexicon, request.user, request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form, "formats": FORMATS}
    if form.is_valid():
        from lexicon.translation.glossary.job_glossary import job_glossary

        chosen = form.cleaned_data
        with errors_on(form):
            file = uploaded_file(chosen["file"], chosen["encoding"])
            found = job_glossary(
                form.lexicons(),
                [file],
                chosen["source"],
                chosen["target"],
                release=chosen["release"],
                field=chosen["field"],
            )
            if (name := request.POST.get("format", "")) in FORMATS:
                found.write(stream := scratch_file(), name)
                return download(stream, f"{file.stem}-glossary{FORMATS[name].suffix}", FORMATS[name].media_type)
            context |= _shown(found, request.POST.get("kind", "")) | {"notes": found.notes}
    return render(request, "translation/job_glossary.html", context)


def _shown(found: "JobGlossary", kind: str) -> dict[str, Any]:
    def group_of(line: "Line") -> str:
        return "general" if line.is_general else "claims" if line.use.in_claims else "other"

    groups = {name: list(lines) for name, lines in groupby(found.lines, group_of)}
    chosen = {name: [line for line in lines if kind in ("", line.kind)] for name, lines in groups.items()}
    sections = [
        {"name": name, "count": len(lines), "lines": lines[:_LINES_SHOWN]} for name, lines in chosen.items() if lines
    ]
    counts = [(name, _KIND_LABELS[name], count) for name, count in found.counts.items()]
    return {"counts": counts, "sections": sections, "kind": kind, "has_claims": "claims" in groups}


@requires(Role.VIEWER)
def sentences(request: MemberRequest, lexicon: Lexicon) -> HttpResponseBase:
    if asked := request.GET.get("corpus"):
        corpus = get_object_or_404(lexicon.corpora, pk=asked if asked.isdecimal() and len(asked) < 18 else 0)
        try:
            exported = export_sentences(stream := scratch_file(), corpus)
        except UserError as error:
            messages.error(request, str(error))
        else:
            for warning in exported.warnings[:_WARNINGS_SHOWN]:
                messages.warning(request, str(message("In your export: %(warning)s", warning=warning)))
            return download(stream, f"{corpus.name}.tmx", "application/xml")
    return render(request, "translation/export_sentences.html", {"corpora": lexicon.corpora.order_by("name")})
