"""Moments of a lexicon's history. Each is a changeset number, whether it was given as a release or as a time."""

import re
import unicodedata
from datetime import UTC, datetime, time

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.dateparse import parse_date, parse_datetime

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.messages import listed, message
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.history.changesets import actor_name, locked
from lexicon.termbase.models import Release

_YEAR_FIRST = re.compile(r"^(\d{4})[/.年](\d\d?)[/.月](\d\d?)日?")
_CHANGE = re.compile(r"#([0-9]{1,9})")


def create_release(
    lexicon: Lexicon, name: str, *, actor: User | None, note: str = "", as_of: int | None = None
) -> Release:
    """Give a name to the lexicon as it is now, or as it was just after a changeset. The name never moves."""
    name = clean_text(name, message("A release's name"), 100)
    if not name or not name.replace("\u3000", " ").isprintable() or _CHANGE.fullmatch(name):
        raise UserError(message("A release's name is one line of text, and not # with a number, which names a change."))
    with locked(lexicon):
        if lexicon.releases.filter(name=name).exists():
            raise UserError(message("%(lexicon)s has a release named %(name)s already.", lexicon=lexicon, name=name))
        number = latest_changeset(lexicon) if as_of is None else _existing(lexicon, as_of)
        return lexicon.releases.create(
            name=name, number=number, note=clean_text(note, message("A note")), actor_name=actor_name(actor)
        )


def release_named(lexicon: Lexicon, name: str) -> Release:
    if release := lexicon.releases.filter(name=clean_text(name, message("A release's name"))).first():
        return release
    known = listed(lexicon.releases.values_list("name", flat=True)[:10] or [message("none yet")])
    raise UserError(
        message(
            "%(lexicon)s has no release named %(name)s (there are: %(known)s).",
            lexicon=lexicon,
            name=repr(name),
            known=known,
        )
    )


def changeset_at(lexicon: Lexicon, when: datetime | str) -> int:
    """The last changeset published by then, or 0. A date means the end of that day."""
    moment = _parse_time(when) if isinstance(when, str) else when
    earlier = lexicon.changesets.published().filter(published_at__lte=moment).order_by("-published_at", "-number")
    return earlier.values_list("number", flat=True).first() or 0


def resolve_moment(lexicon: Lexicon, text: str) -> int | None:
    """A release's name, `#12` for a change, or a date or time. None, for now, if the text is empty."""
    if not (text := clean_text(text, message("A moment"), 200)):
        return None
    if release := lexicon.releases.filter(name=text).first():
        return release.number
    if change := _CHANGE.fullmatch(text):
        return _existing(lexicon, int(change[1]))
    try:
        moment = _parse_time(text)
    except UserError:
        raise UserError(
            message("%(text)s is not a release, a change such as #12, or a date such as 2026-03-31.", text=repr(text))
        ) from None
    return changeset_at(lexicon, moment)


def _existing(lexicon: Lexicon, number: int) -> int:
    if not 0 <= number <= latest_changeset(lexicon):
        raise UserError(message("%(lexicon)s has no change %(number)s.", lexicon=lexicon, number=number))
    return number


def _parse_time(text: str) -> datetime:
    plain = _YEAR_FIRST.sub(r"\1-\2-\3", unicodedata.normalize("NFKC", text).strip())
    try:
        day = parse_date(plain)
        moment = datetime.combine(day, time.max) if day else parse_datetime(plain)
        if moment:
            return (moment if timezone.is_aware(moment) else timezone.make_aware(moment)).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise UserError(
        message(
            "%(text)s is not a date or time. Write the year first: 2026-03-31 or 2026-03-31 17:00.",
            text=repr(text[:60]),
        )
    )
