"""An uploaded file as the readers take it, for the pages and the API alike."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.utils.translation import gettext_lazy as _

from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.packages import is_package
from lexicon.formats.side_files import without_side_files
from lexicon.messages import message

_ENCODINGS = [
    ("", _("Detect it")),
    ("utf-8", "UTF-8"),
    ("utf-16", "UTF-16"),
    ("cp932", _("Japanese (Shift JIS, CP932)")),
    ("euc_jp", _("Japanese (EUC-JP)")),
    ("gb18030", _("Simplified Chinese (GBK, GB18030)")),
    ("big5", _("Traditional Chinese (Big5)")),
    ("cp949", _("Korean (CP949)")),
    ("cp1252", _("Western European (Windows-1252)")),
]


def encoding_field(**options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=_ENCODINGS, required=False, **{"label": _("Encoding"), **options})


def uploaded_input(upload: UploadedFile, encoding: str = "") -> Input:
    name = upload.name or "upload"
    if isinstance(upload, TemporaryUploadedFile):
        return Input(name, Input.from_path(upload.temporary_file_path()).opener, encoding or None)
    return Input.from_bytes(name, upload.read(), encoding or None)


def uploaded_file(upload: UploadedFile, encoding: str = "") -> Input:
    """Where one file is wanted, and not a batch."""
    return only_file(uploaded_input(upload, encoding))


def only_file(file: Input) -> Input:
    """The file, or the one file that an archive holds. A package stands for its bilingual files."""
    if is_package(file):
        return file
    first, *others = without_side_files(unpack(file))[0] or [file]
    if others:
        file.refuse(message("the archive holds several files; give one at a time"))
    return first
