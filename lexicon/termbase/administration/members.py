"""Recording who joins a lexicon, leaves it or gets another role."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q

from lexicon.access.models import Lexicon, Role
from lexicon.messages import Text
from lexicon.termbase.history.changesets import ChangesetWriter, Kind, actor_name, locked
from lexicon.termbase.models import SettingChange


class _Standing(NamedTuple):
    name: str
    role: str = ""
    approves: bool = False


def approvers(lexicon: Lexicon) -> set[int]:
    """The ids of all who could approve a proposal. Administrators can, since they curate every lexicon."""
    return {pk for pk, standing in _standings(lexicon).items() if standing.approves}


@contextmanager
def recording_members(lexicons: Iterable[Lexicon], *, actor: User | None, origin: Text = "") -> Iterator[None]:
    """Whatever the block does to the members of these lexicons, or to their accounts, goes into their histories."""
    with ExitStack() as locks:
        before = {}
        for lexicon in sorted(lexicons, key=lambda lexicon: lexicon.pk):
            locks.enter_context(locked(lexicon))
            before[lexicon] = _standings(lexicon)
        yield
        for lexicon, standings in before.items():
            _record(lexicon, standings, _standings(lexicon), actor, origin)


def _standings(lexicon: Lexicon) -> dict[int, _Standing]:
    roles = dict(lexicon.members.values_list("user_id", "role"))
    # Administrators come and go for the whole installation, which matters here only where they are second persons.
    with_administrators = Lexicon.objects.filter(pk=lexicon.pk, second_approval=True).exists()
    standings = {}
    for user in User.objects.filter(Q(pk__in=roles) | Q(is_superuser=True)):
        titles = [Role(roles[user.pk]).name.lower()] if user.pk in roles else []
        titles += ["administrator"] * (user.is_superuser and with_administrators)
        if titles:
            approves = user.is_active and (user.is_superuser or roles[user.pk] >= Role.REVIEWER)
            role = ", ".join(titles) if user.is_active else "deactivated"
            standings[user.pk] = _Standing(actor_name(user), role, approves)
    return standings


def _record(
    lexicon: Lexicon, before: dict[int, _Standing], after: dict[int, _Standing], actor: User | None, origin: Text
) -> None:
    changes, lost = [], []
    for pk, (name, *_) in (before | after).items():
        old, new = (standings.get(pk, _Standing(name)) for standings in (before, after))
        if old.role != new.role:
            changes.append(SettingChange(name, old.role, new.role))
        if old.approves and not new.approves:
            lost.append(pk)
    if changes:
        details = {"changes": changes, "approvers_lost": lost}
        with ChangesetWriter(lexicon, Kind.MEMBERS, actor=actor, origin=origin, details=details) as writer:
            writer.publish_always()
