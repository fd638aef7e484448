"""Stored codes, as the reader's words: `{% load labels %}`."""

from collections.abc import Iterator

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from lexicon.messages import Text, english, in_context, listed, message
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.labels import word
from lexicon.termbase.models import Changeset

register = template.Library()
register.filter(word)

_SETTINGS = {
    "name": message("Name"),
    "slug": message("Slug"),
    "description": in_context("of a lexicon", "Description"),
    "second_approval": message("Second approval"),
    "stop_list": message("Stop list"),
    "subject_field": message("Subject field"),
}


@register.filter
def sentence(clause: Text) -> str:
    """A reader's remark, standing alone. Only English wants a capital."""
    whole = message("%(clause)s.", clause=str(clause).removesuffix(".").removesuffix("。"))
    return str(capfirst(str(whole)) if str(whole) == english(whole) else whole)


@register.filter
def headwords(entry: Entry) -> SafeString:
    return SafeString(render_to_string("termbase/headwords.html", {"entry": entry}).strip())


@register.filter
def shown_setting_changes(changeset: Changeset) -> Iterator[tuple[Text, str, str]]:
    """The setting or the member, and the values before and after."""
    of_members = changeset.kind == Changeset.Kind.MEMBERS
    for name, before, after in changeset.setting_changes:
        if of_members or name == "second_approval":
            before, after = (str(listed(map(word, codes.split(", ")))) for codes in (before, after))
        yield name if of_members else _SETTINGS.get(name, name), before, after
