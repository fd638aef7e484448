"""Searching the history by the words that its pages show."""

from django.db.models import Q, QuerySet

from lexicon.message_fields import MARK
from lexicon.messages import Text, english
from lexicon.termbase.labels import LOCAL_CURATOR, person
from lexicon.termbase.models import Changeset


def changesets_with(changesets: QuerySet[Changeset], query: str) -> QuerySet[Changeset]:
    """By person, term, reason or origin. What code wrote is found in the reader's language, and in English."""

    def matches(text: Text) -> bool:
        return any(query.casefold() in written.casefold() for written in (str(text), english(text)))

    found = Q(actor_name__icontains=query) | Q(summary__icontains=query)
    if matches(person(LOCAL_CURATOR)):
        found |= Q(actor_name=LOCAL_CURATOR)
    for column in "reason", "origin":
        # The database has only their codes. They are few, since a run's decisions share one origin.
        coded = Q(**{f"{column}__startswith": MARK})
        texts = changesets.filter(coded).order_by().values_list(column, flat=True).distinct()
        found |= (~coded & Q(**{f"{column}__icontains": query})) | Q(**{f"{column}__in": list(filter(matches, texts))})
    return changesets.filter(found)
