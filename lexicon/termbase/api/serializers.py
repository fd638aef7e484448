"""Entries, changesets and moments as the API shows them."""

import re
from collections.abc import Iterable
from typing import Any

from rest_framework import serializers

from lexicon.access.models import Lexicon
from lexicon.termbase.approval.amendments import ENTRY_ATTRIBUTES, TERM_ATTRIBUTES
from lexicon.termbase.entries.entry import (
    LONGEST_FIELD_NAME,
    LONGEST_TERM,
    LONGEST_TEXT,
    REMOVAL,
    TOGETHER,
    Amendment,
    Entry,
)
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.history.comparison import Change
from lexicon.termbase.history.differences import as_text
from lexicon.termbase.history.releases import resolve_moment
from lexicon.termbase.models import Changeset, Revision, State, Usage
from lexicon.web.api.endpoints import Shape, text_field

MOMENT = "A changeset's number, a release's name, or a date or time such as 2026-03-31."


class ContextSerializer(Shape):
    text = serializers.CharField(max_length=LONGEST_TEXT)
    document = text_field(1000)


class TermSerializer(Shape):
    language = serializers.CharField(max_length=35)
    text = serializers.CharField(max_length=LONGEST_TERM)
    usage = serializers.ChoiceField(Usage.choices, allow_blank=True, default="")
    state = serializers.ChoiceField(State.choices, required=False, help_text="Left out: as before, or approved if new.")
    part_of_speech = text_field(100)
    note = text_field(LONGEST_TEXT)
    contexts = ContextSerializer(many=True, required=False, help_text="Left out: as before.")


class AmendmentSerializer(Shape):
    what = serializers.ChoiceField(list(dict.fromkeys([*ENTRY_ATTRIBUTES, *TERM_ATTRIBUTES, REMOVAL, TOGETHER])))
    value = serializers.SerializerMethodField(
        "text_of", help_text="What is proposed. For `together`, the linked entries' ids."
    )
    language = serializers.CharField(allow_blank=True, help_text="With `text`, the term concerned.")
    text = serializers.CharField(allow_blank=True)

    def text_of(self, amendment: Amendment) -> str:
        return as_text(amendment.value)


class EntrySerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    version = serializers.IntegerField(read_only=True, help_text="The number of the changeset that last wrote it.")
    state = serializers.ChoiceField(State.choices, read_only=True, help_text="Approved when any of its terms is.")
    field = text_field(LONGEST_FIELD_NAME, help_text="The subject field.")
    definition = text_field(LONGEST_TEXT)
    note = text_field(LONGEST_TEXT)
    terms = TermSerializer(many=True, allow_empty=False)
    amendments = AmendmentSerializer(many=True, read_only=True, help_text="Changes that wait for a second approval.")


class SettingChangeSerializer(Shape):
    name = serializers.CharField(help_text="Of a setting or a member, or `subject_field`.")
    before = serializers.CharField(allow_blank=True)
    after = serializers.CharField(allow_blank=True)


class ChangesetSerializer(Shape):
    number = serializers.IntegerField()
    kind = serializers.ChoiceField(Changeset.Kind.choices)
    actor = serializers.CharField(source="actor_name", allow_blank=True)
    published_at = serializers.DateTimeField()
    reason = serializers.CharField(allow_blank=True)
    origin = serializers.CharField(allow_blank=True)
    summary = serializers.CharField(allow_blank=True)
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    removed = serializers.IntegerField()
    decided = serializers.IntegerField()
    reopened = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="In how many entries it left something to wait for a second approval.")
    setting_changes = SettingChangeSerializer(many=True)


class ChangeSerializer(Shape):
    id = serializers.IntegerField(source="entry.id", help_text="The entry's.")
    action = serializers.ChoiceField(Revision.Action.choices)
    before = EntrySerializer(allow_null=True)
    after = EntrySerializer(allow_null=True)


class ReasonSerializer(Shape):
    reason = text_field(help_text="Why, for the history.")


def moment(lexicon: Lexicon, text: str) -> int | None:
    """Bare digits are a changeset here, since the site's `#12` would have to be escaped in an address."""
    return resolve_moment(lexicon, as_typed(text))


def as_typed(text: str) -> str:
    return f"#{text}" if re.fullmatch("[0-9]{1,9}", text) else text


def shown(lexicon: Lexicon, entries: Iterable[Entry]) -> list[Entry]:
    """What the API gives is an export like any other, so it cites no unpublished sentence."""
    return list(without_unpublished(lexicon, entries))


def shown_entry(lexicon: Lexicon, entry: Entry) -> dict[str, Any]:
    return EntrySerializer(shown(lexicon, [entry])[0]).data


def shown_changes(lexicon: Lexicon, changes: list[Change]) -> list[Change]:
    entries = iter(shown(lexicon, (entry for one in changes for entry in (one.before, one.after) if entry)))
    return [Change(one.before and next(entries), one.after and next(entries), one.changeset) for one in changes]
