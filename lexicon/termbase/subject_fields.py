"""Subject fields, and the IPC prefixes that tell which of them a patent belongs to."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.termbase.entries.entry import LONGEST_FIELD_NAME, clean_text
from lexicon.termbase.entries.reading import entry_revisions, read_entries
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind, locked, without_races
from lexicon.termbase.models import Decision, SubjectField

_PREFIX = re.compile(r"[A-H](\d\d([A-Z](\d{1,4}(/\d{0,6})?)?)?)?", re.ASCII)


def parse_prefixes(text: str) -> list[str]:
    """`H01L 21/, g03f` gives H01L21/ and G03F. Commas, semicolons, spaces and line breaks all separate."""
    plain = unicodedata.normalize("NFKC", text).upper()
    prefixes = re.findall(r"[^\s,;、]+", re.sub(r"(?<=\d[A-Z]) +(?=\d)", "", plain))
    for prefix in prefixes:
        if not _PREFIX.fullmatch(prefix):
            raise UserError(f"{prefix[:40]!r} is not the start of an IPC class, such as H01, H01L or H01L 21/.")
    return list(dict.fromkeys(prefixes))


def field_for_ipc(lexicon: Lexicon, classes: Iterable[str]) -> SubjectField | None:
    """The field with the longest prefix of the first class that any field covers."""
    fields = {prefix: field for field in lexicon.subject_fields.all() for prefix in field.ipc_prefixes}
    for name in classes:
        if fitting := [prefix for prefix in fields if "".join(name.split()).upper().startswith(prefix)]:
            return fields[max(fitting, key=len)]
    return None


def create_field(lexicon: Lexicon, name: str, ipc_prefixes: str = "") -> SubjectField:
    with locked(lexicon):
        return lexicon.subject_fields.create(name=_free_name(lexicon, name), ipc_prefixes=parse_prefixes(ipc_prefixes))


def change_field(
    field: SubjectField,
    name: str,
    ipc_prefixes: str,
    *,
    actor: User | None,
    reason: str = "",
    commit: Commit = nullcontext,
) -> None:
    """A new name is a changeset over the field's entries and decisions."""
    lexicon, old, prefixes = field.lexicon, field.name, parse_prefixes(ipc_prefixes)

    def rename() -> None:
        new = _free_name(lexicon, name)
        details = {"renamed": [old, new]}
        with ChangesetWriter(
            lexicon, Kind.RENAME_FIELD, actor=actor, reason=reason or f"{old} → {new}", details=details
        ) as writer:
            writer.save(replace(entry, field=new) for entry in read_entries(lexicon, field=old))
            decisions = list(Decision.objects.filter(lexicon=lexicon, field=old))
            writer.retract(decisions)
            for decision in decisions:
                decision.field = new
            writer.record(decisions)
            with locked(lexicon):
                rename_field_row(lexicon, old, new)
                writer.publish(commit, even_if_empty=True)

    if name.strip() != old:
        without_races(lexicon, entries_in(field), rename)
    SubjectField.objects.filter(pk=field.pk).update(ipc_prefixes=prefixes)
    field.refresh_from_db()


def entries_in(field: SubjectField) -> int:
    return entry_revisions(field.lexicon).filter(field=field.name).count()


def rename_field_row(lexicon: Lexicon, old: str, new: str) -> None:
    if not lexicon.subject_fields.filter(name=new).exists():
        lexicon.subject_fields.filter(name=old).update(name=new)


def delete_field(field: SubjectField) -> None:
    with locked(field.lexicon):
        if entries_in(field):
            raise UserError(f"{field} still has entries. Move them to another field first.")
        if Decision.objects.filter(lexicon=field.lexicon, field=field.name).exists():
            raise UserError(f"Some decisions are limited to {field}. Reopen them first.")
        field.delete()


def _free_name(lexicon: Lexicon, name: str) -> str:
    if not (name := clean_text(name, "A subject field's name", LONGEST_FIELD_NAME)):
        raise UserError("A subject field needs a name.")
    if lexicon.subject_fields.filter(name=name).exists():
        raise UserError(f"There is a subject field named {name} already.")
    return name
