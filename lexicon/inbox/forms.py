from datetime import timedelta
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from lexicon.corpora.models import Corpus
from lexicon.inbox.models import Inbox
from lexicon.messages import Message, counted, message
from lexicon.web.uploads import encoding_field

# Seconds between two looks, or a cron line.
_SCHEDULES: dict[str, tuple[Message, int | None, str]] = {
    "minute": (message("Every minute"), 60, ""),
    "quarter": (message("Every 15 minutes"), 900, ""),
    "hour": (message("Every hour"), 3600, ""),
    "night": (message("Every night at 02:00"), None, "0 2 * * *"),
    "week": (message("Every Monday at 02:00"), None, "0 2 * * 1"),
    "never": (message("Only when asked"), None, ""),
}
_BY_CRON = "cron"


def schedule_of(inbox: Inbox) -> tuple[str, Message]:
    """Its choice on the form, and its description."""
    for choice, (label, every, cron) in _SCHEDULES.items():
        if (every, cron) == (inbox.every, inbox.cron):
            return choice, label
    if inbox.cron:
        return _BY_CRON, message("At %(cron)s", cron=inbox.cron)
    return _BY_CRON, counted("Every %(count)s second", "Every %(count)s seconds", inbox.every or 0)


def _schedule_choices() -> list[tuple[str, str]]:
    return [*((choice, str(about[0])) for choice, about in _SCHEDULES.items()), (_BY_CRON, str(_("By the cron line")))]


class WatchForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder"), max_length=60, help_text=_("Its name. It is made in this lexicon's part of the inbox root.")
    )
    schedule = forms.ChoiceField(label=_("Schedule"), choices=_schedule_choices)
    cron = forms.CharField(
        label=_("Cron line"),
        max_length=100,
        required=False,
        help_text=_("Minute, hour, day, month and weekday: 30 5 * * 1-5 is 05:30 on working days."),
    )

    @staticmethod
    def initial_for(corpus: Corpus, inbox: Inbox | None) -> dict[str, str]:
        if inbox is None:
            return {"folder": slugify(corpus.name, allow_unicode=True)[:60], "schedule": "night"}
        choice = schedule_of(inbox)[0]
        cron = inbox.cron if choice == _BY_CRON else ""
        return {"folder": inbox.path.name, "schedule": choice, "cron": cron}

    def clean(self) -> None:
        if self.cleaned_data.get("cron") and "cron" in self.changed_data:
            if "schedule" in self.changed_data and self.cleaned_data.get("schedule") != _BY_CRON:
                self.add_error("cron", _("You chose a schedule and also typed a cron line. Keep one of the two."))
            self.cleaned_data["schedule"] = _BY_CRON
        if self.cleaned_data.get("schedule") == _BY_CRON and self.cleaned_data.get("cron") == "":
            self.add_error("cron", _("Give a cron line, or choose another schedule."))

    def timing(self) -> dict[str, Any]:
        every, cron = _SCHEDULES.get(self.cleaned_data["schedule"], ("", None, self.cleaned_data["cron"]))[1:]
        return {"every": timedelta(seconds=every) if every else None, "cron": cron}


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _SeveralFiles

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class UploadForm(forms.Form):
    # An empty file is reported with the other unreadable ones, and must not hold up the rest.
    uploads = _FilesField(
        label=_("Files"),
        allow_empty_file=True,
        help_text=_(
            "Patents, pairs of documents, memories, bilingual files, packages and tables; loose or in archives."
        ),
    )
    encoding = encoding_field(help_text=_("Of text files and tables."))
