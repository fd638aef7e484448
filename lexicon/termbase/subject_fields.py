"""Subject fields, and the IPC prefixes that tell which of them a patent belongs to."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import nullcontext

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.messages import Text, message
from lexicon.termbase.approval.lexicon_proposals import open_proposal, open_proposals, propose, require_open
from lexicon.termbase.entries.entry import LONGEST_FIELD_NAME, clean_text
from lexicon.termbase.entries.reading import entry_revisions, get_entries, read_entries
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind, Stale, locked, without_races
from lexicon.termbase.history.field_names import with_field_names
from lexicon.termbase.models import Changeset, Decision, SettingChange, SubjectField

_PREFIX = re.compile(r"[A-H](\d\d([A-Z](\d{1,4}(/\d{0,6})?)?)?)?", re.ASCII)


def parse_prefixes(text: str) -> list[str]:
    """`H01L 21/, g03f` gives H01L21/ and G03F. Commas, semicolons, spaces and line breaks all separate."""
    plain = unicodedata.normalize("NFKC", text).upper()
    prefixes = re.findall(r"[^\s,;、]+", re.sub(r"(?<=\d[A-Z]) +(?=\d)", "", plain))
    for prefix in prefixes:
        if not _PREFIX.fullmatch(prefix):
            raise UserError(
                message(
                    "%(prefix)s is not the start of an IPC class, such as H01, H01L or H01L 21/.",
                    prefix=repr(prefix[:40]),
                )
            )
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
    field: SubjectField, name: str, ipc_prefixes: str, *, actor: User | None, commit: Commit = nullcontext
) -> Changeset | None:
    """Returns the renaming, or the proposal of it, if the name is new."""
    prefixes, changeset = parse_prefixes(ipc_prefixes), None
    if name.strip() != field.name:
        changeset = rename_field(field.lexicon, field.name, name, actor=actor, commit=commit)
    SubjectField.objects.filter(pk=field.pk).update(ipc_prefixes=prefixes, created_by=None)
    return changeset


def rename_field(
    lexicon: Lexicon,
    old: str,
    new: str,
    *,
    actor: User | None,
    reason: Text = "",
    undoes: Changeset | None = None,
    commit: Commit = nullcontext,
) -> Changeset:
    """One changeset over the field's entries and decisions.

    Under a second approval, the first person who asks makes a proposal, and the second renames the field.
    """

    def work() -> Changeset:
        change = check_renaming(lexicon, old, new)
        proposal, amended = open_proposal(lexicon, change), _moving_to(lexicon, old)
        seconded = proposal is not None and proposal.actor_id != (actor.pk if actor else None)
        if lexicon.second_approval and not seconded and (amended or entries_in(lexicon, old)):
            return propose(lexicon, change, actor=actor, reason=reason, commit=commit)
        with ChangesetWriter(
            lexicon,
            Kind.UNDO if undoes else Kind.RENAME_FIELD,
            actor=actor,
            reason=reason,
            details={"renamed": [old, change.after], "changes": [change]},
            undoes=undoes,
            answers=proposal,
        ) as writer:
            names = {old: change.after}
            writer.save(with_field_names(entry, names) for entry in read_entries(lexicon, field=old))
            for batch in batches(amended):
                moving = get_entries(lexicon, batch).values()
                writer.save(with_field_names(entry, names) for entry in moving if entry.field != old)
            decisions = list(Decision.objects.filter(lexicon=lexicon, field=old))
            writer.retract(decisions)
            for decision in decisions:
                decision.field = change.after
            writer.record(decisions)
            with locked(lexicon):
                check_renaming(lexicon, old, new)
                if proposal:
                    require_open(proposal)
                lexicon.subject_fields.filter(name=old).update(name=change.after)
                changeset = writer.publish_always(commit)
                if entries_in(lexicon, old):
                    raise Stale(
                        message(
                            "Someone else changed the entries of %(old)s in the meantime. Nothing was written.", old=old
                        )
                    )
                return changeset

    return without_races(lexicon, entries_in(lexicon, old), work)


def check_renaming(lexicon: Lexicon, old: str, new: str) -> SettingChange:
    if not lexicon.subject_fields.filter(name=old).exists():
        raise Stale(message("There is no subject field named %(old)s any more.", old=old))
    return SettingChange("subject_field", old, _free_name(lexicon, new))


def entries_in(lexicon: Lexicon, name: str) -> int:
    return entry_revisions(lexicon).filter(field=name).count()


def delete_field(field: SubjectField) -> None:
    lexicon = field.lexicon
    with locked(lexicon):
        if entries_in(lexicon, field.name):
            raise UserError(message("%(field)s still has entries. Move them to another field first.", field=field))
        if Decision.objects.filter(lexicon=lexicon, field=field.name).exists():
            raise UserError(message("Some decisions are limited to %(field)s. Reopen them first.", field=field))
        changes = [change for proposal in open_proposals(lexicon) for change in proposal.setting_changes]
        if _moving_to(lexicon, field.name) or any(change[:2] == ("subject_field", field.name) for change in changes):
            raise UserError(
                message(
                    "Some changes to %(field)s wait for approval. They must be approved or declined first.", field=field
                )
            )
        field.delete()


def _moving_to(lexicon: Lexicon, name: str) -> list[int]:
    """The entries that an amendment would put into this field."""
    waiting = entry_revisions(lexicon).filter(has_proposals=True).values_list("concept_id", "amendments")
    return [pk for pk, amendments in waiting if any((a["what"], a["value"]) == ("field", name) for a in amendments)]


def _free_name(lexicon: Lexicon, name: str) -> str:
    if not (name := clean_text(name, message("A subject field's name"), LONGEST_FIELD_NAME)):
        raise UserError(message("A subject field needs a name."))
    if lexicon.subject_fields.filter(name=name).exists():
        raise UserError(message("There is a subject field named %(name)s already.", name=name))
    return name
