"""The keys that are derived from a term's text, and their recomputation when the rules for them change."""

from django.db import transaction

from extraction import languages
from lexicon.termbase.models import Decision, Term

# PostgreSQL refuses an index entry of more than 2,704 bytes, and a decision is indexed by two keys.
_LONGEST_KEY = 320
_CHUNK = 1000


def identity_key(text: str, language: str) -> str:
    return languages.identity_key(text, language)[:_LONGEST_KEY]


def search_key(text: str) -> str:
    return languages.search_key(text)[: 2 * _LONGEST_KEY]


def recompute_keys() -> int:
    """Bring every key made by other rules up to date, and return how many rows that took.

    No verdict is dropped: those that now fall on one pair and disagree are listed by `conflicts.verdicts`.
    """
    version = languages.KEY_VERSION
    done = last = 0
    terms = Term.history.exclude(key_version=version).order_by("pk")
    while rows := list(terms.filter(pk__gt=last).values_list("pk", "text", "language", "key", "search_key")[:_CHUNK]):
        fresh = {pk: (identity_key(text, language), search_key(text)) for pk, text, language, *_ in rows}
        with transaction.atomic():
            for pk, _, _, *old in rows:
                if fresh[pk] != tuple(old):
                    Term.history.filter(pk=pk).update(key=fresh[pk][0], search_key=fresh[pk][1])
            Term.history.filter(pk__in=fresh).update(key_version=version)
        done, last = done + len(rows), rows[-1][0]
    last = 0
    while decisions := list(Decision.history.exclude(key_version=version).filter(pk__gt=last).order_by("pk")[:_CHUNK]):
        for decision in decisions:
            decision.source_key = identity_key(decision.source, decision.source_language)
            decision.target_key = identity_key(decision.target, decision.target_language)
            decision.key_version = version
        Decision.history.bulk_update(decisions, ["source_key", "target_key", "key_version"])
        done, last = done + len(decisions), decisions[-1].pk
    return done
