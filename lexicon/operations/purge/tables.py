"""Traces in the database. Every column that can hold text is searched, so a new table needs no code here."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.signing import b64_decode
from django.db import IntegrityError, models, transaction
from django.db.models import Q, QuerySet

from lexicon.access.models import Lexicon
from lexicon.corpora.fingerprints import Fingerprints
from lexicon.corpora.models import Purge
from lexicon.database import Among, row_batches
from lexicon.messages import Message, message
from lexicon.operations.purge.places import row_place
from lexicon.operations.purge.targets import Target
from lexicon.operations.purge.traces import Trace
from lexicon.operations.purge.wording import Wording
from lexicon.schema import stored_models
from lexicon.termbase import purging
from lexicon.termbase.entries.contexts import is_stored_context
from lexicon.termbase.entries.pronunciation import derive_readings
from lexicon.termbase.models import Revision, Term

MARK = "[purged]"
# Their rows go with the document, or with the run that follows. Their binary columns are arrays of hashes and terms.
_DERIVED = ("corpora", "mining")
_TEXT_FIELDS = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


@dataclass(frozen=True)
class _Rule:
    """What goes from a row: the contexts that `is_cited` picks, and whatever else quotes `passages`."""

    passages: Fingerprints
    is_cited: Callable[[dict[str, Any]], bool]

    def applied(self, value: Any, erased: list[str]) -> Any:
        """The text or JSON value without them. What goes is added to `erased`."""
        if isinstance(value, list):
            cited = [item for item in value if is_stored_context(item) and self.is_cited(item)]
            erased += [context["text"] for context in cited]
            return [self.applied(item, erased) for item in value if item not in cited]
        if isinstance(value, dict) and not is_stored_context(value):
            return {name: self.applied(item, erased) for name, item in value.items()}
        if isinstance(value, Message):
            return value.rewritten(lambda string: self.applied(string, erased))
        if isinstance(value, str | bytes | memoryview):
            text = _text(value)
            spans = self.passages.spans([text]).get(0, [])
            erased += [text[start:end] for start, end in spans]
            for start, end in reversed(spans):
                text = text[:start] + MARK + text[end:]
            return text if spans else value
        return value


def quotations(wording: Wording) -> Iterator[Trace]:
    """In all that people wrote in the lexicon, and in what was copied from there to others."""
    target = wording.target
    rule = _Rule(wording.own, partial(_is_cited, wording, target.lexicon.pk))
    for model in stored_models(apps).values():
        if not _is_derived(model):
            yield from _traces(_rows_of(model, target.lexicon), rule, target.lexicon.pk)
    yield from _sessions(rule)
    yield from _copies(wording)


def _sessions(rule: _Rule) -> Iterator[Trace]:
    """A session keeps what was typed in a form that was refused, encoded so that the search of columns misses it."""
    for pk, signed in Session.objects.values_list("pk", "session_data").iterator():
        # Read without its signature, since a worker on another host need not have the site's secret.
        payload = signed.partition(":")[0]
        data = b64_decode(payload.removeprefix(".").encode())
        erased: list[str] = []
        rule.applied(json.loads(zlib.decompress(data) if payload.startswith(".") else data), erased)
        erase = Session.objects.filter(pk=pk).delete
        place = message("An unsaved form, whose writer is signed out")
        yield from (Trace(place, excerpt, erase=erase) for excerpt in erased)


def derived_text(wording: Wording) -> Iterator[Trace]:
    """What the withdrawal and the run after it should have taken away."""
    rule = _Rule(wording.own, lambda context: False)
    for model in filter(_is_derived, stored_models(apps).values()) if len(wording.own) else ():
        yield from (Trace(trace.place) for trace in _traces(_rows_of(model, wording.target.lexicon), rule, None))


def _is_derived(model: type[models.Model]) -> bool:
    return model._meta.app_label in _DERIVED and model is not Purge


def _is_cited(wording: Wording, holder: int, context: dict[str, Any]) -> bool:
    target = wording.target
    if context["origin"] in target.ids:
        return True
    if target.lexicon.pk not in (holder, context.get("copied_from")):
        return False
    if context["origin"]:  # Another document's, unless somebody has typed over it.
        return bool(len(wording.unique.found_in([context["text"]])))
    return _is_typed_from(target, holder, context) or bool(
        len(wording.own.found_in([context["text"], context["document"]]))
    )


def _is_typed_from(target: Target, holder: int, context: dict[str, Any]) -> bool:
    # In a context that came from elsewhere, a file's name means that lexicon's file.
    return (context.get("copied_from") or holder) == target.lexicon.pk and target.is_meant_by(context["document"])


def _copies(wording: Wording) -> Iterator[Trace]:
    """Contexts know where they came from. Other quotations are followed from each copied entry to its successors."""
    home = wording.target.lexicon.pk
    # By lexicon: the passages that were copied to it, and the changeset that brought each entry that quoted any.
    passages: dict[int, Fingerprints] = {home: wording.own}
    entries: dict[int, dict[int, int]] = {}
    for source, receiver, changeset in purging.copies_from(wording.target.lexicon):
        if receiver == home:
            continue
        found = [passages[receiver].hashes] if receiver in passages else [wording.own.hashes[:0]]
        copied = entries.setdefault(receiver, {})
        for model in (Revision, Term):
            rule = _Rule(passages[source], lambda context: False)
            for pk, values in _suspects(model.history.filter(changeset=changeset), rule):
                found.append(rule.passages.found_in(part for part in _parts(list(values)) if isinstance(part, str)))
                copied[model.history.values_list("concept", flat=True).get(pk=pk)] = changeset
        passages[receiver] = wording.own.only(np.concatenate(found))
    for receiver, copied in entries.items():
        is_cited, since = partial(_is_cited, wording, receiver), purging.with_successors(receiver, copied)
        for model, unused in ((Revision, Q(amendments=[])), (Term, Q(contexts=[]))):
            rows = model.history.filter(lexicon=receiver)
            later = rows.filter(Among("concept", since)).values_list("pk", "concept", "changeset")
            heirs = Q(Among("pk", [pk for pk, concept, changeset in later if changeset >= since[concept]] or [0]))
            yield from _traces(rows.filter(heirs), _Rule(passages[receiver], is_cited), receiver)
            yield from _traces(rows.exclude(heirs | unused), _Rule(Fingerprints.union([]), is_cited), receiver)


def _rows_of(model: type[models.Model], lexicon: Lexicon) -> QuerySet[Any]:
    """All of them, if the table belongs to no lexicon."""
    paths: list[tuple[Any, str]] = [(model, "")]
    for owner, path in paths:
        if owner is Lexicon:
            return model._base_manager.filter(**{f"{path}pk": lexicon.pk})
        for field in owner._meta.concrete_fields:
            if isinstance(field, models.ForeignKey) and not field.null and field.related_model not in dict(paths):
                paths.append((field.related_model, f"{path}{field.name}__"))
    return model._base_manager.all()


def _columns(model: type[models.Model]) -> list[str]:
    """A key is left out: it is another spelling of the term beside it."""
    return [
        field.name
        for field in model._meta.concrete_fields
        if isinstance(field, _TEXT_FIELDS)
        and not (field.choices or field.name.rpartition("_")[2] == "key")
        and not (isinstance(field, models.BinaryField) and _is_derived(model))
    ]


def _traces(rows: QuerySet[Any], rule: _Rule, lexicon_id: int | None) -> Iterator[Trace]:
    for pk, values in _suspects(rows, rule):
        for column, value in zip(_columns(rows.model), values, strict=True):
            erased: list[str] = []
            rule.applied(value, erased)
            row = rows.model._base_manager.filter(pk=pk)
            erase = None if isinstance(value, bytes | memoryview) else partial(_erase, row, column, rule)
            yield from (Trace(_place(row, pk, column), excerpt, lexicon_id, erase) for excerpt in erased)


def _suspects(rows: QuerySet[Any], rule: _Rule) -> Iterator[tuple[Any, Sequence[Any]]]:
    """The rows that are worth a closer look, found a batch at a time."""
    columns = _columns(rows.model)
    for batch in row_batches(rows, *columns) if columns else ():
        parts = [(place, part) for place, row in enumerate(batch) for value in row[1:] for part in _parts(value)]
        texts = [(place, part) for place, part in parts if isinstance(part, str)]
        places = {texts[found][0] for found, _ in rule.passages.occurrences([text for _, text in texts])}
        places.update(place for place, part in parts if isinstance(part, dict) and rule.is_cited(part))
        yield from ((batch[place][0], batch[place][1:]) for place in sorted(places))


def _parts(value: Any) -> Iterator[str | dict[str, Any]]:
    """Its texts and its contexts."""
    if is_stored_context(value):
        yield value
    elif isinstance(value, Message):
        yield from _parts(value.strings())
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)
    elif isinstance(value, str | bytes | memoryview) and value:
        yield _text(value)


def _text(value: str | bytes | memoryview) -> str:
    return value if isinstance(value, str) else bytes(value).decode(errors="ignore")


def _place(row: QuerySet[Any], pk: object, column: str) -> Message:
    number = row.values_list("concept", flat=True).first() if row.model in (Revision, Term) else pk
    return row_place(row.model, number, column)


def _erase(row: QuerySet[Any], column: str, rule: _Rule) -> None:
    # A name that would become another row's stays, and the final search reports it.
    with suppress(IntegrityError), transaction.atomic():
        for value in row.select_for_update().values_list(column, flat=True):
            row.update(**{column: rule.applied(value, [])})
        if column == "extras" and row.model in (Revision, Term):
            derive_readings(Term.history.filter(**{"pk__in" if row.model is Term else "revision__in": row}))
