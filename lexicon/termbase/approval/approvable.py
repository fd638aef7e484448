"""What one person may approve, in queries that serve any number of lexicons."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from lexicon.access.models import Lexicon
from lexicon.database import Among
from lexicon.termbase.approval.rule import approvable
from lexicon.termbase.entries.entry import Amendment, Entry, EntryTerm
from lexicon.termbase.models import Changeset, Revision, State, Term


def approvable_entries(lexicons: Collection[Lexicon], user: User) -> QuerySet[Revision]:
    """A row for each entry of which `may_approve` is true."""
    waiting = Revision.objects.filter(lexicon__in=lexicons, has_proposals=True)
    ruled = [lexicon for lexicon in lexicons if lexicon.second_approval]
    # An import can propose a whole termbase, so the rule for entries without amendments is left to the database.
    terms = Term.history.filter(revision=OuterRef("pk"))
    by_others = Exists(terms.filter(state=State.PROPOSED).exclude(proposer=user.pk))
    earlier = Term.history.filter(revision=OuterRef("revision"), pk__lt=OuterRef("pk"))
    founded = Q(Exists(terms.filter(~Exists(earlier), proposer=user.pk)), state=State.PROPOSED)
    amended = _with_approvable_amendments(waiting.filter(lexicon__in=ruled).exclude(amendments=[]), user)
    return waiting.filter(~Q(lexicon__in=ruled) | Q(by_others, ~founded, amendments=[]) | Q(Among("pk", amended)))


def approvable_proposals(lexicons: Collection[Lexicon], user: User) -> QuerySet[Changeset]:
    """The open proposals for a whole lexicon of which `may_approve_proposal` is true."""
    published = Changeset.objects.published()
    answered = Exists(published.filter(answers=OuterRef("pk")))
    proposals = published.filter(~answered, lexicon__in=lexicons, kind=Changeset.Kind.PROPOSE)
    return proposals.exclude(lexicon__second_approval=True, actor=user).order_by("number")


def _with_approvable_amendments(revisions: QuerySet[Revision], user: User) -> list[int]:
    columns = [f"terms__{name}" for name in ("language", "text", "state", "proposer")]
    found: dict[int, tuple[list[EntryTerm], tuple[Amendment, ...]]] = {}
    rows = revisions.order_by("terms__pk").values_list("pk", "amendments", *columns)
    for pk, amendments, language, text, state, proposer in rows:
        terms, _ = found.setdefault(pk, ([], tuple(Amendment(**one) for one in amendments)))
        terms.append(EntryTerm(language, text, state=state, proposer=proposer))

    def may_approve(entry: Entry) -> bool:
        allowed = approvable(entry, user.pk, True)
        return entry.link in allowed if entry.link else bool(allowed)

    return [pk for pk, (terms, amendments) in found.items() if may_approve(Entry(tuple(terms), amendments=amendments))]
