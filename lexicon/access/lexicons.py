"""Finding and making lexicons, and who may see them."""

from itertools import count

from django.contrib.auth.models import AnonymousUser, User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import slugify

from lexicon.access.models import Lexicon, Member, Role
from lexicon.errors import UserError
from lexicon.messages import message

_LONGEST_NAME = 100


def role_of(user: User | AnonymousUser | None, lexicon: Lexicon) -> Role | None:
    """None for an outsider. The local curator (None) and superusers curate every lexicon."""
    if user is None:
        return Role.CURATOR
    if not user.is_authenticated or not user.is_active:
        return None
    if user.is_superuser:
        return Role.CURATOR
    role = Member.objects.filter(lexicon=lexicon, user=user).values_list("role", flat=True).first()
    return None if role is None else Role(role)


def membership(user: User, slug: str) -> tuple[Lexicon, Role]:
    """Raises Http404 for an outsider too, who must not learn that the lexicon exists."""
    lexicon = Lexicon.objects.filter(slug=slug).first()
    if lexicon is None or (role := role_of(user, lexicon)) is None:
        raise Http404
    return lexicon, role


def lexicons_of(user: User | AnonymousUser | None, role: Role = Role.VIEWER) -> QuerySet[Lexicon]:
    """The lexicons in which the user has at least this role."""
    if user is None:
        return Lexicon.objects.all()
    if not user.is_authenticated or not user.is_active:
        return Lexicon.objects.none()
    if user.is_superuser:
        return Lexicon.objects.all()
    return Lexicon.objects.filter(members__user=user, members__role__gte=role)


def lexicon_named(name: str, create: bool = False) -> Lexicon:
    """The lexicon with this name or slug, for commands."""
    name = name.strip()
    if found := Lexicon.objects.filter(name=name).first() or Lexicon.objects.filter(slug=name).first():
        return found
    if not create:
        known = ", ".join(Lexicon.objects.values_list("name", flat=True)) or "none yet"
        raise UserError(f"There is no lexicon named {name!r} (there are: {known}).")
    try:
        return create_lexicon(name, curator=None)
    except IntegrityError:
        # Another command made it between our look and our write.
        return Lexicon.objects.get(name=name)


@transaction.atomic
def create_lexicon(name: str, *, curator: User | None, description: str = "") -> Lexicon:
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise UserError(message("A lexicon's name is one line of 1 to %(longest)s characters.", longest=_LONGEST_NAME))
    lexicon = Lexicon.objects.create(name=name, slug=_free_slug(name), description=description)
    if curator:
        Member.objects.create(lexicon=lexicon, user=curator, role=Role.CURATOR)
    return lexicon


def _free_slug(name: str) -> str:
    # A name in kanji has no ASCII left for a slug.
    stem = slugify(name)[:80] or "lexicon"
    taken = set(Lexicon.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
